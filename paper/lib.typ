// The paper's building blocks. Whatever comes from a summary is inserted as a string.

#import "results.typ": *

#let statements = summaries.values().filter(s => s.statement != none)
#let originals = statements.filter(s => s.statement.tag != "ours")

#let mX = $m_X$
#let mZ = $m_Z$
#let mPhi = $m_Phi$
#let Ahat = $hat(A)$
#let Xhat = $hat(X)$
#let eps = sym.epsilon.alt
#let inner(a, b) = $lr(chevron.l #a, #b chevron.r)$

// A formula of cablp.theory.bounds, printed from the code that the checks compute it with.
// It has slashes within a line of text, and fractions in a display.
#let formula(name) = context {
  let (inline, displayed) = formulas.at(name)
  eval(if math.equation.block { displayed } else { inline }, mode: "math")
}

#let constant(name) = constants.at(name)

#let tag(name) = text(size: 0.88em, fill: luma(70))[\[#name\]]
#let ours = tag("ours")
#let restated = tag("restated")
#let listed(items) = items.join(", ", last: " and ")
#let words = "none one two three four five six seven eight nine ten".split()
#let spelled(count) = words.at(count, default: str(count))

// Summaries write subscripts as in m_X. Only such known symbols are lowered.
#let plain(string) = {
  show regex("(\b[mαδσθλHKxyφηΦX]|‖|X̂)_(X|Z|Φ|4k|k|F|max|ij|i|j|h|1)\b"): it => {
    let (base, index) = it.text.split("_")
    [#base#sub(typographic: false, size: 0.72em, index)]
  }
  text(string)
}

// Such as " (d = 5; k = 1, 2)", from a study's grid.
#let sizes(study, ..names) = {
  let symbols = (d: $d$, k: $k$, n: $n$, sigma: $sigma$, delta: $delta$, n_centres: mX, trials: [trials], target: $s$)
  let parts = names.pos().map(name => (symbols.at(name), setting(study + "." + name)))
  if parts.all(((_, values)) => values != none) {
    let spread(values) = if values.len() > 2 [#values.first() to #values.last()] else { values.join(", ") }
    [ (#parts.map(((symbol, values)) => [#symbol~=~#spread(values)]).join("; "))]
  }
}

#let setting-last(key) = if setting(key) == none { unmeasured } else { setting(key).last() }

#let fills = (
  supported: "#a6dcc9",
  consistent: "#bfe0f5",
  vacuous: "#e0e0e0",
  inconclusive: "#f7eeaa",
  violated: "#f2b48c",
)
#let badge(verdict) = box(
  fill: rgb(fills.at(verdict)), inset: (x: 3pt), outset: (y: 2.5pt), radius: 2pt, verdict,
)

#let remake(command) = [Remake: #box(raw(command)).]
#let captioned(s, caption) = [#plain(caption) #remake(s.command)]

#let ruled(columns, align: left, gap: 2.3pt, header, rows) = {
  set text(size: 8pt, hyphenate: false)
  set par(justify: false, leading: 0.45em)
  table(
    columns: columns, align: align, stroke: none, inset: (x: 3.5pt, y: gap),
    table.hline(stroke: 0.7pt),
    table.header(..header, table.hline(stroke: 0.4pt)),
    ..rows.flatten(),
    table.hline(stroke: 0.7pt),
  )
}

// A figure or table of an experiment, labelled <fig:id.name> or <tab:id.name>.
#let fig(key, placement: auto, width: 90%) = {
  let (id, name) = key.split(".")
  let s = summary(id)
  assert(name in s.figures, message: "The text cites the figure " + key + ", which no summary has")
  let body = image("/figures/" + id + "/" + name + ".pdf", width: width)
  let caption = captioned(s, s.figures.at(name).caption)
  [#figure(body, caption: caption, placement: placement)#label("fig:" + key)]
}

#let tab(key, placement: auto) = {
  let (s, t) = (summary(key.split(".").first()), stored-table(key))
  let body = if t == none { unmeasured } else {
    let align = t.numeric.map(numeric => if numeric { right } else { left })
    let cell(entry, numeric) = plain(if numeric { entry.replace(", ", ",\u{a0}") } else { entry })
    let rows = t.rows.map(row => row.zip(t.numeric, exact: true).map(pair => cell(..pair)))
    ruled(t.columns.len(), align: align, t.columns.map(plain), rows)
  }
  let caption = captioned(s, if t == none { "" } else { t.caption })
  [#figure(body, caption: caption, kind: table, placement: placement)#label("tab:" + key)]
}

#let algorithm(title, body) = figure(
  kind: "algorithm", supplement: [Algorithm], caption: title,
  block(width: 100%, stroke: (y: 0.7pt), inset: (y: 5pt), {
    set align(left)
    set text(size: 9.2pt)
    set enum(spacing: 0.8em, numbering: "1.a.")
    body
  }),
)

#let stated(place, origin, body) = block(
  width: 100%, breakable: false, inset: (left: 8pt, y: 3pt), stroke: (left: 1.5pt + luma(170)),
)[*#place* #tag(origin). #body]

// An audited statement. Its hypotheses are the card's, unless the body states them itself.
#let statement(id, hypotheses: true, body) = {
  let s = summary(id)
  stated(s.statement.place, s.statement.tag)[
    #body

    #set text(size: 8.8pt)
    #if hypotheses [_Hypotheses:_ #s.statement.hypotheses.map(plain).join(" ")]
  ]
}

// The exponents on the worst plateau, for each k that was run.
#let worst-exponents(id) = {
  let found = rows(id + ".worst")
  let column(name) = listed(found.map(row => row.at(name)))
  if found == () { unmeasured } else [
    #column("fitted") at $k$~=~#column("k"), against the stated #column("stated")]
}

#let proof(body) = [_Proof._ #body #h(1fr) $square$]
