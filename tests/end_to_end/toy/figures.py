from cablp.audit import style


def spread(evidence):
    figure, (axes,) = style.panels(1)
    style.band(axes, evidence.trials("draws"), "d", "first", evidence.rules)
    return figure
