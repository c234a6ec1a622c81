// Built by cablp.report.paper, which puts data.json and the figures beside these sources.

#import "lib.typ": *

#let paper-title = "The Price of an Unknown Subspace: CAB-LP Audited, and the True Rate of Its Problem"
#set document(title: paper-title, author: "The cablp contributors", date: none)
#set page(paper: "a4", margin: (x: 2.2cm, y: 2.2cm), numbering: "1")
#set text(font: ("Libertinus Serif", "New Computer Modern Math"), size: 10.5pt, lang: "en", region: "gb")
#set par(justify: true, leading: 0.6em, spacing: 0.95em)
#set heading(numbering: "1.1")
#set figure(gap: 0.6em)
#set place(clearance: 1.2em)
#show heading.where(level: 1): set text(size: 13pt)
#show heading.where(level: 2): set text(size: 11pt)
#show figure.where(kind: "algorithm"): set figure.caption(position: top)
#show figure.where(kind: table): set figure.caption(position: top)
#show figure.caption: it => block(width: 100%, {
  set align(left)
  set text(size: 8.5pt)
  set par(leading: 0.48em)
  [*#it.supplement #context it.counter.display(it.numbering).* #it.body]
})
#show math.equation: set text(size: 0.96em)
// This lets `formula` see that it is in a display.
#show math.equation.where(block: true): set math.equation(block: true)
#show regex("(Lemma|Proposition|Theorem|Phase) \\d"): it => it.text.replace(" ", "\u{a0}")
// The font's own superscript digits are too small to read in a table.
#show regex("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+"): it => {
  super(typographic: false, size: 0.72em, it.text.normalize(form: "nfkc"))
}

#align(center)[
  #text(size: 16pt, weight: "bold", paper-title.split(": ").join([: \ ]))

  #v(0.3em)
  #text(size: 11pt)[The cablp contributors]

  #text(size: 9pt)[
    The code, the experiments and this text were produced by language models, and have not been
    peer reviewed. \
    CAB-LP is the work of Tyagi, Stich and Gärtner, who had no part in this paper.
  ]

  #if run.name != none {
    block(stroke: 0.7pt, inset: 6pt, par[
      This copy shows the configuration *#run.name* (preset #run.preset), not the published one. \
      #remake(run.command)
    ])
  }
]

#include "sections/abstract.typ"
#include "sections/introduction.typ"
#include "sections/problem.typ"
#include "sections/audit.typ"
#include "sections/certificate.typ"
#include "sections/rate.typ"
#include "sections/practice.typ"
#include "sections/related.typ"
#include "sections/limits.typ"

#{
  set text(size: 9pt)
  set par(spacing: 0.7em)
  bibliography("references.bib", title: "References")
}

#counter(heading).update(0)
#set heading(numbering: "A.1", supplement: [Appendix])
#include "appendix/laws.typ"
#include "appendix/verdicts.typ"
#include "appendix/statements.typ"
#include "appendix/derivations.typ"
#include "appendix/proofs.typ"
#include "appendix/simulation.typ"
