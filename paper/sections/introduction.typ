#import "../lib.typ": *

= Introduction

Many rewards of many variables depend on only a few linear combinations of them. For such rewards,
Tyagi, Stich and Gärtner @tyagi2013 gave a bandit algorithm, CAB-LP, that first estimates the hidden
$k$-dimensional subspace by low-rank matrix recovery and then searches a grid inside it. They proved a
regret bound whose exponent in the budget $n$ depends on $k$ alone, and in which the ambient dimension
$d$ enters only polynomially. We call both their paper and their algorithm _the original_. The paper has no experiments. We ask
what its statements look like when they are run: whether they hold, how loose they are and where, and
what that suggests for a better algorithm.

*We did not have the original's formulas.* Our copy of it held the running text, without any
displayed equation or the statement of any theorem. We rebuilt the statements from that text and from
recollection of the literature, and derived them again (@app:derivations). Each piece is tagged:
#tag("text") stands in the original's prose; #restated fits every fragment of the prose, but has not
been compared with the published display; and #ours is not in the original. *A verdict on a restated
bound is a verdict on our restatement*, and never shows an error in the original. Our constants may
be better or worse than the published ones. The project's documentation lists each restated formula
with its equation number, for a reader who holds the original and wants to compare.

@tab:verdicts gives every verdict, and @fig:statements shows which statement rests on which.
@sec:phase1 and @sec:phase2 audit the original, and @sec:stock takes stock. @sec:refinements proves
four refinements, and @sec:practice describes a practical method and reports where it wins and
loses. One command, #raw(run.command), recomputes the results and builds this paper; four costly
studies have commands of their own, and are marked. Every measured
number in the text is read from the results, and a sentence that depends on an outcome appears only if
that outcome occurred.

#figure(
  ruled(
    8,
    ([statement], [target], [tag], [verdict], [checks], [slack], [planted faults], [dropped]),
    statements.map(s => {
      let (id, place, tag, verdict, ..rest) = verdict_rows.at(s.id)
      let number = additions.position(other => other.id == id)
      let name = if number == none { plain(place) } else [Refinement #(number + 1)]
      (name, raw(id), plain(tag), badge(verdict), ..rest.map(plain))
    }),
  ),
  caption: [
    Every statement and its verdict. The command #raw("snakemake TARGET") audits one of them alone.
    Slack is bound over measurement, in the statement's own regime. “Dropped” is a stated hypothesis
    that no proof uses and that the runs inside do not meet.
    A check that fails outside the hypotheses does not harm a verdict. #remake(run.command)
  ],
  placement: auto,
) <tab:verdicts>

#figure(
  image("/figures/overview/statements.pdf", width: 84%),
  caption: [The statements, coloured by verdict. #remake(run.command)],
  placement: auto,
) <fig:statements>
