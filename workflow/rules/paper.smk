# What is made from all the experiments. experiments.smk explains `job` and the commands.

job = session.job(plan.claims, whole=True)


rule claims:
    """Every verdict, for programs."""
    input:
        [layout.summary(name) for name in plan.routine],
        job.force_if_changed,
    output:
        layout.claims,
        shown(layout.page("overview")),
    log:
        layout.log("claims"),
    localrule: True
    resources:
        mem_mb=job.mem_mb,
    params:
        **job.params,
    message:
        "Running {rule}{params.why}"
    shell:
        "{params.cablp} claims {params.options} --log {log:q}"


if plan.has_paper:
    job = session.job(plan.overview, whole=True)

    rule draw_overview:
        """Which statement rests on which."""
        input:
            [layout.summary(name) for name in plan.statements],
            job.force_if_changed,
        output:
            layout.figure("overview", "statements", "pdf"),
            shown(layout.figure("overview", "statements", "png")),
        log:
            layout.log("overview"),
        localrule: True
        resources:
            mem_mb=job.mem_mb,
        params:
            **job.params,
        message:
            "Running {rule}{params.why}"
        shell:
            "{params.cablp} overview {params.options} --log {log:q}"

    job = session.job(plan.paper, whole=True)

    rule paper:
        """The companion paper."""
        input:
            plan.files_of(*plan.published),
            rules.draw_overview.output,
            job.force_if_changed,
        output:
            shown(layout.paper),
        log:
            layout.log("paper"),
        localrule: True
        resources:
            mem_mb=job.mem_mb,
        params:
            **job.params,
        message:
            "Running {rule}{params.why}"
        shell:
            "{params.cablp} paper {params.options} --log {log:q}"

    job = session.job(plan.notebook, whole=True)

    rule run_notebook:
        """A notebook, executed."""
        input:
            job.force_if_changed,
        output:
            layout.notebook("{notebook}", "html"),
            layout.notebook("{notebook}", "ipynb"),
        log:
            layout.log("{notebook}", "notebook"),
        wildcard_constraints:
            notebook=r"\w+",
        localrule: True
        resources:
            mem_mb=job.mem_mb,
        params:
            **job.params,
        message:
            "Running {params.name}{params.why}"
        shell:
            "{params.cablp} notebook {wildcards.notebook:q} {params.options} --log {log:q}"

    rule notebooks:
        """Every notebook, executed."""
        input:
            [layout.notebook(name, "ipynb") for name in plan.notebooks],
        localrule: True


if plan.has_paper and layout.is_default:
    job = session.job(plan.pages, whole=True)

    rule pages:
        """The numbers and formulas in the README and the docs."""
        input:
            [layout.summary(name) for name in (*plan.published, *plan.stored)],
            job.force_if_changed,
        output:
            layout.filled_pages,
        log:
            layout.log("pages"),
        localrule: True
        resources:
            mem_mb=job.mem_mb,
        params:
            **job.params,
        message:
            "Running {rule}{params.why}"
        shell:
            "{params.cablp} pages {params.options} --log {log:q}"
