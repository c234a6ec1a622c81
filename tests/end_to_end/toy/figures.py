from cablp.audit import style


def spread(evidence):
    figure, (axes,) = style.panels(1)
    style.band(axes, evidence.trials("draws"), "d", "first", evidence.rules)
    # Text would be most of the time spent on drawing.
    axes.set_axis_off()
    return figure
