#import "../lib.typ": *

= What to use in practice <sec:practice>

Both algorithms so far pay for all $k$ directions before they earn anything, and a realistic budget rarely repays that. But a column is also a noisy
gradient, so stepping along it climbs at once. What a climb lacks is a global search, and that is what the subspace is good for. Our library's default,
the _refined_ method #ours, combines the two. It is a heuristic, with no regret bound.

Under noise it climbs from the first round, and meanwhile learns the subspace, in few dimensions by Hokanson and Constantine's ridge fit @hokanson2018. It then tries points all over that subspace, and moves the climb if one is surely better.
All results here are for its _thrifty_ mode, which stops learning once the regret from that reaches a multiple of $sigma sqrt(n)$. The project's #raw("docs/theory.md") has the details.

*The comparison.* All methods meet the same instances of the six reward families#sizes("rivals.compare", "d", "k", "sigma", "trials"), at budgets of #setting-last("rivals.compare.n") and #setting-last("rivals.long.n").
The rivals are CAB-LP, with the published and with a tuned Phase 2, and the local searches SPSA @spall1992 and CMA-ES @hansen. We gave the local searches growing batches, and SPSA runs both with restarts and from one start.
Three more cases have _faint_ signals, with much more noise or with rare 0/1 rewards, and there the rival is SPSA. We tuned the rivals on separate seeds. In each setting we take the best one, in hindsight.

Over all these settings, the refined method's median regret is #interval("rivals.overall_medians") times that rival's, as a geometric mean. In means the ratio is #interval("rivals.overall_means"). Both depend on our mix of settings, and the card #raw("rivals") draws each. The ratio is #interval("rivals.overall_one_peak") with one peak, and
#interval("rivals.overall_several_peaks") with several. It is #interval("rivals.overall_short") at the smaller budget, and #interval("rivals.overall_long") at the larger.
Setting by setting, it is surely ahead in #num("rivals.regret_wins") of #rows("rivals.regret_against_best").len() and surely behind in #num("rivals.regret_losses"). A ratio whose interval holds 1 shows no lead either way.
Against CAB-LP with a tuned Phase 2 alone, on the six families, it is #interval("rivals.over_original_tuned").

*Where it loses.* On one peak, the search for other peaks buys nothing. In the worst setting, the best rival is ahead by a factor of #interval("rivals.worst").
On seven of nevergrad's problems on a box @nevergrad, which have no noise#sizes("real_problems.boxes", "n", "trials"), the refined method has #interval("real_problems.boxes_over_one_plus_one") times the regret of nevergrad's OnePlusOne, and #interval("real_problems.boxes_over_cobyqa") times that of SciPy's COBYQA, whose tolerance and first radius we set.
There it isn't told $k$, and spends its rounds on restarts.
And its thrifty subspace is only as good as the search needs. It reports fewer than $k$ directions in a share #interval("misspecification.missed_directions") of its runs on the six families#sizes("misspecification.right_model", "d", "n", "trials").

Only the certified algorithm bounds its subspace's error, and it needs a long run. On a model of flow in a duct @constantine#sizes("real_problems.duct", "n", "sigma", "trials"), it reports too few directions in a share #interval("real_problems.duct_missed") of its runs at the smaller budget,
and has #interval("real_problems.duct_certified_over_original") times CAB-LP's regret at the larger. On one bump#sizes("trace.runs", "d", "n"), its mean regret is #interval("trace.regret_certified_bump"), and the refined method's #interval("trace.regret_refined_bump").
