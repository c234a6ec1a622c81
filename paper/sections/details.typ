#import "../lib.typ": *

= Every check, and further results <app:details>

For each experiment, this appendix shows whatever figures and tables the main text does not. Where the
configuration is one of the project's own, small print gives each study's grid under the names in its
#raw("config.yaml"), and the thresholds of its rules. In the
tables of checks, a control has a planted fault and should fail, as should a false claim. For a bound, “measured” is the
largest share of it that was reached, or the share of trials that met it; for a rate, it is the
exponent. The trials themselves are written to #raw("results/ID/trials/").

#show figure: set block(spacing: 1.3em)

#for (id, s) in summaries [
  #heading(level: 2, [#plain(s.title) (#raw(id))])#label("app:details." + id)

  #let failed = s.checks.filter(c => c.failed_solves > 0)
  #block(sticky: true)[
    #plain(s.about)
    #if failed != () [
      Failed solves, which count as trials:
      #failed.map(c => [#c.failed_solves in “#plain(c.about)”]).join("; ").
    ]

    #set text(size: 8pt)
    #for (study, grid) in grids.at(id, default: (:)) {
      let settings = grid.pairs().filter(((name, _)) => name != "batch")
      [#strong(study): #settings.map(((name, values)) => name + " " + values.join(", ")).join("; "). ]
    }
  ]

  #context {
    let in-main = query(<in-main>).map(mark => mark.value)
    let others(kind, names) = {
      names.keys().map(name => id + "." + name).filter(key => kind + key not in in-main)
    }
    for key in others("tab:", s.tables) { tabulated(key, placement: none) }
    for key in others("fig:", s.figures) { picture(key, placement: none) }
  }
]
