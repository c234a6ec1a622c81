#import "../lib.typ": *

= What to use in practice <sec:practice>

Both algorithms so far pay for all $k$ directions before they earn anything, and a realistic budget rarely repays that. But a column is also a noisy
gradient, so stepping along it climbs at once. What a climb lacks is a global search, and that is what the subspace is good for. Our library's default,
the _refined_ method #ours, combines the two. It is a heuristic, with no regret bound.

Under noise it climbs from the first round. Meanwhile it learns the subspace, until the regret from that reaches a multiple of $sigma sqrt(n)$. In few dimensions it does so by
least squares on the ridge model, which is Hokanson and Constantine's method @hokanson2018. It then tries points all over that subspace, and moves the climb if one is surely better.
Without noise, $k$ gradients by finite differences span the subspace, and it searches there by a quasi-Newton method with restarts. The project's #raw("docs/theory.md") has the details and the constants.

*The comparison.* All methods meet the same instances of the six reward families#sizes("rivals.compare", "d", "k", "sigma", "trials"), with budgets from #if setting("rivals.compare.n") != none { setting("rivals.compare.n").first() } to #setting-last("rivals.long.n").
Further settings have _faint_ signals, with much more noise or with rare 0/1 rewards. The rivals are CAB-LP, the local
searches SPSA @spall1992 and CMA-ES @hansen, and HCT. We gave the local searches growing batches, and SPSA runs both with restarts and from one start. We tuned every rival on separate seeds. In each setting we take the best rival, in hindsight.

Over all settings, the refined method's median regret is #num("rivals.overall_medians") times that rival's, as a geometric mean (@fig:rivals.profile). In means the ratio is #num("rivals.overall_means"). Both depend on our mix of settings, and hide a trade. The ratio is #num("rivals.overall_one_peak") with one peak, and
#num("rivals.overall_several_peaks") with several. CMA-ES and HCT are too slow to simulate at the longer budgets, which flatters us there: on the settings with several peaks where CMA-ES runs, the ratio is #num("rivals.several_peaks_with_cma_es").
Against CAB-LP with a tuned Phase 2, the worst ratio at the largest budget is #num("rivals.worst_over_original_tuned").

#fig("rivals.profile", width: 100%)

*Where it loses.* On one peak, the search for other peaks buys nothing#if-published[, and SPSA from one start is mostly the best method]. The best rival is ahead by a factor of up to #num("rivals.long_worst") in long runs.
On nine problems on a box that others designed @nevergrad @kirschner2019#sizes("real_problems.boxes", "n", "trials"), the refined method has #interval("real_problems.boxes_over_one_plus_one") times the regret of nevergrad's OnePlusOne, and #interval("real_problems.boxes_over_cobyqa") times that of SciPy's COBYQA. Seven of those have no noise,
and there it spends its rounds on restarts, for a better final answer. Under noise it learns no curvature, so it is slow in a narrow, curved valley.
And by default its subspace is only as good as the search needs. It reports fewer than $k$ directions in a share #interval("misspecification.missed_directions") of its runs#sizes("misspecification.right_model", "d", "n", "trials").
For a subspace with a bound on its error, use the certified algorithm. Its price is real: at the largest budget, the refined method has only #interval("rivals.over_certified") times its regret.
