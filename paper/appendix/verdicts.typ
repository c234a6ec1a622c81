#import "../lib.typ": *

= How a verdict is made <app:verdicts>

*Outcomes come from rules.* A _check_ applies a fixed rule to the trials, and _holds_, _fails_, is
_vacuous_ or is _inconclusive_. One trial can break a sure bound. A promised probability fails if
its exact binomial interval lies below the promise, and holds if the observed share reaches it. A
rate is a log–log slope with a confidence interval: it holds if the whole interval agrees with the
prediction up to a tolerance, and fails if none of it does. A slope below an upper bound agrees with
it. A probability bound at or below zero is vacuous, and so is an error bound above the trivial
one. Every bound reports its _slack_, the median of bound over measurement. Failed solves are
counted, never dropped. Brackets after a number give its confidence interval: exact for a probability
or a median, Student's for a mean, and otherwise a bootstrap's. The confidence level
and every threshold are in the configuration.

*Scope is recorded apart from outcome.* Each check says whether its runs were _inside_ the
hypotheses that the proof uses, _outside_ them, or whether that is _unknown_. Where it can vary,
scope is computed from the trials: a run is inside Lemma 2 only if its own operator $Phi$ was
verified to be an isometry. Evidence from outside can neither support nor violate a statement.

*Proof steps are checked alone.* A check concerns the _statement_ itself, a _step_ of its proof, or
a _sharper_ claim of ours, which never enters the verdict. The verdict is the first of these that fits:
#listed(meanings.pairs().map(((name, meaning)) => [#badge(name) if #meaning])). A statement of several
parts gets the verdict of its weakest. A rate is a part that no finite run is inside of, and a check that holds by construction supports nothing.

*Loose bounds are checked along each axis.* For Lemma 2 and the first term of Theorem 1, we move one quantity of a bound at a time, and set the measured
exponent beside the bound's own on the same cells. Slack that falls as a power must reach 1 somewhere,
so a wrong exponent shows although the constant is loose. In a simulation it may also be a transient, and there it counts as a
warning. Where a quantity has an independent value, we check it from both sides.

*Every statement has a control.* We plant a fault, such as a wrong scale on $Phi$ or a greedy
player, and send it through the same code, at the check's own sizes. The check must then fail; if it holds, the workflow
stops. Where a bound is too loose for the fault to break it, the control goes through a sharper
check. Controls never enter a verdict.

*The checks are themselves tested.* The target `mutants` plants bugs in the library and false formulas in the
bounds, one at a time, and names those that the statement's own audit misses. It is too costly for the default
run, so its results stay on its card.

*Instances and schedules.* Each trial draws a fresh $A$ and a fresh $g$ from a family: one of the six of @sec:rate, or a _cone_, which is
Lipschitz but not smooth. The algorithm never sees $A$, $g$ or $x^*$. The theorem's own choice of
$mX$, $mPhi$ and $N$ cannot be played, so whole runs use a _calibrated_ schedule #ours.
It takes $mX = #constant("centres_per_rank") k$ and $mPhi = #constant("directions_per_unknown") k (d + mX + 1)$, and as many repeats as give
$n_1 = #constant("rounds_per_dimension") d (n slash log n)^(4 slash (k+2))$, but at most $n slash 2$. That exponent is the theorem's. For $k <= 2$ it
leaves Phase 2 nothing, so there we use $(k+1) slash (k+2)$. The step
$eps = #constant("step_scale") sqrt(sigma mPhi slash (k sqrt(mX N)))$ balances the noise against the Taylor term, unless it would leave the
ball. The level $lambda$ is a multiple of the typical size of the noise in $Phi^* y$. The constants come from pilot runs.
This $mPhi$ is above $d mX$, so the calibrated design is not compressive.
An exponent that a schedule imposes is an
input, and we never count it as evidence. Constants were tuned on seeds that no reported result
uses, but some sizes, trial counts and checks were changed after first results had been seen.
