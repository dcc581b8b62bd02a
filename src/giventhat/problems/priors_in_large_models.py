"""Practice for the chapter on priors in large models."""

import math

from numpy.random import Generator

from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import decimal, number, percent, pick, shuffled, whole
from ._problem import problem, require

_PENALTY = r"$\beta \operatorname{KL}(\pi \,\Vert\, \pi_{\text{ref}})$"


@problem("Two subject lines", "easy", section="The best policy")
def two_subject_lines(rng: Generator) -> Question:
    clear, vague = decimal(rng, 0.02, 0.09), decimal(rng, 0.12, 0.4)
    high, low = decimal(rng, 1.5, 2.2, 0.1), decimal(rng, 0.5, 1.1, 0.1)
    beta = decimal(rng, 0.3, 0.8, 0.1)
    prior, ratio = clear / vague, math.exp((high - low) / beta)
    answer = prior * ratio
    require(abs(answer - 1) > 0.02)
    mistakes = [
        Mistake(ratio, "That is the likelihood ratio. Multiply it by the reference's odds."),
        Mistake(
            prior * math.exp((high - low) * beta), r"Divide the rewards by $\beta$. You multiplied."
        ),
        Mistake(
            prior * high / low, r"The likelihood is $e^{r / \beta}$, not the reward $r$ itself."
        ),
    ]
    return Question(
        r"A reference policy $\pi_{\text{ref}}$ can write many subject lines for an email. "
        f"It gives “Invoice overdue” the probability {number(clear)}, and “Quick question” "
        f"{number(vague)}. Their rewards are {number(high)} and {number(low)}. The best "
        rf"policy $\pi$ maximizes the expected reward minus {_PENALTY}, in nats, with "
        rf"$\beta = {number(beta)}$. Under that policy, what is the probability of the first line "
        "divided by that of the second?",
        [Number(answer, points=2, mistakes=mistakes)],
        hints=["The best policy is a posterior. Write Bayes' rule in odds, so that $Z$ cancels."],
        solution=[
            "The best policy is exactly a posterior. The reference is the prior, and a line with "
            r"the reward $r$ has the likelihood $e^{r / \beta}$. The normalizer $Z$ cancels in a "
            "ratio, so the other lines do not matter.",
            f"The prior odds are ${number(clear)} / {number(vague)} = {number(prior)}$, and the "
            rf"likelihood ratio is $\exp(({number(high)} - {number(low)}) / {number(beta)}) = "
            f"{number(ratio)}$.",
            f"The posterior odds are ${number(prior)} × {number(ratio)} = {rounded(answer)}$.",
        ],
    )


@problem("A push for a proof", "medium", section="Does GRPO find the posterior?")
def push_for_a_proof(rng: Generator) -> Question:
    size, passed = whole(rng, 8, 16), whole(rng, 2, 6)
    points, beta = whole(rng, 3, 10), decimal(rng, 0.2, 0.6, 0.05)
    old, new = decimal(rng, 0.02, 0.06), decimal(rng, 0.12, 0.3)
    mean = points * passed / size
    spread = points * math.sqrt(passed * (size - passed)) / size
    advantage, u = (points - mean) / spread, old / new
    answer = advantage + beta * (u - 1)
    require(abs(answer - 1) > 0.02)
    variance = f"{number(points * mean)} - {number(mean)}^2"
    mistakes = [
        Mistake(
            advantage + beta * math.log(u),
            r"A penalty inside the reward pushes with $\beta \log u$, which leads to the "
            r"posterior. GRPO's penalty pushes with $\beta (u - 1)$.",
        ),
        Mistake(
            points - mean + beta * (u - 1),
            "An advantage is divided by the standard deviation of the group's rewards.",
        ),
        Mistake(
            advantage + beta * (1 / u - 1),
            "Your $u$ is upside down. A proof that has become likelier must be pushed back.",
        ),
    ]
    return Question(
        f"GRPO draws a group of {size} proofs of a lemma. A checker accepts {passed} of them, "
        f"which earn {points} points each, and the rest earn nothing. One accepted proof had the "
        f"probability {number(old)} under the reference, and has {number(new)} under the current "
        rf"policy. Take $\beta = {number(beta)}$, no clipping, and the standard deviation that "
        "divides by the size of the group. What is GRPO's push on this proof: its advantage plus "
        "the penalty's push?",
        [Number(answer, points=3, mistakes=mistakes)],
        hints=[
            "The advantage is the reward minus the group's mean, over its standard deviation.",
            r"The penalty pushes with $\beta (u - 1)$, where $u = \pi_{\text{ref}}(y) / \pi(y)$ is "
            "the proof's probability under the reference over that under the policy.",
        ],
        solution=[
            f"The mean reward is ${passed} × {points} / {size} = {number(mean)}$. The mean square "
            f"is ${passed} × {points}^2 / {size} = {number(points * mean)}$, so the standard "
            rf"deviation is $\sqrt{{{variance}}} = {number(spread)}$.",
            f"The advantage is $({points} - {number(mean)}) / {number(spread)} = "
            f"{number(advantage)}$. It would be the same for any number of points, whereas the "
            "posterior would not: one reason why Bayes' rule is only an analogy for GRPO.",
            f"Here $u = {number(old)} / {number(new)} = {number(u)}$, so the penalty pushes with "
            f"${number(beta)} × ({number(u)} - 1) = {number(beta * (u - 1))}$.",
            f"The whole push is ${number(advantage)} - {number(beta * (1 - u))} = "
            f"{rounded(answer)}$.",
        ],
    )


@problem("The lost setting", "hard", section="Does GRPO find the posterior?")
def lost_setting(rng: Generator) -> Question:
    before, after = decimal(rng, 0.12, 0.4), decimal(rng, 0.74, 0.86)
    u_right, u_wrong = before / after, (1 - before) / (1 - after)
    gap, prior = u_wrong - u_right, before / (1 - before)
    odds = prior * math.exp(gap)
    answer = odds / (1 + odds)
    require(answer < 0.985)
    inverted = prior * math.exp(1 / gap)
    mistakes = [
        Mistake(
            after,
            "That takes GRPO's fixed point for the posterior, which is only an analogy. Find "
            r"$\beta$ from GRPO's own pushes.",
        ),
        Mistake(
            inverted / (1 + inverted),
            r"You have swapped $\beta$ and $1 / \beta$. A reward $r$ has the likelihood "
            r"$e^{r / \beta}$.",
        ),
        Mistake(odds, "Those are the odds. Turn them back into a probability."),
    ]
    return Question(
        "Asked whether a year is a leap year, a model answers in one token, yes or no, each "
        r"with its own logit. On one such question, the reference $\pi_{\text{ref}}$ is right "
        f"{percent(before)} of the time. A right answer earns one point and a wrong one nothing. "
        "The model was trained on this question by GRPO, with very large groups, no clipping and "
        f"no division by the standard deviation. It settled at being right {percent(after)} of the "
        r"time, but nobody wrote down $\beta$. For that same $\beta$, take the policy $\pi$ that "
        f"maximizes the expected reward minus {_PENALTY}, in nats. What is the probability that "
        "this policy is right?",
        [Number(answer, points=4, mistakes=mistakes)],
        hints=[
            r"Apart from a constant, GRPO pushes an answer $y$ with its reward plus $\beta (u - "
            r"1)$, where $u = \pi_{\text{ref}}(y) / \pi(y)$ for the policy in training.",
            "The average step is zero when both answers get the same push. Solve that for "
            r"$\beta$.",
        ],
        solution=[
            "Bayes' rule does not say where GRPO settles, so we use its pushes. Apart from a "
            r"constant, each is the reward plus $\beta (u - 1)$. The directions average to zero, "
            "so training rests when the two pushes are equal.",
            f"The right answer has $u = {number(before)} / {number(after)} = {number(u_right)}$, "
            f"and the wrong one $u = {number(1 - before)} / {number(1 - after)} = "
            rf"{number(u_wrong)}$. So $1 + {number(u_right)} \beta = {number(u_wrong)} \beta$, "
            rf"which gives $1 / \beta = {number(gap)}$.",
            "For the best policy, Bayes' rule is an identity. Its odds of being right are "
            rf"$({number(before)} / {number(1 - before)}) × \exp({number(gap)}) = {number(odds)}$.",
            f"As a probability, that is ${number(odds)} / {number(1 + odds)} = {rounded(answer)}$.",
        ],
    )


@problem("An adapter for a phone", "easy", section="Thin matrices")
def adapter_for_a_phone(rng: Generator) -> Question:
    inputs, outputs = whole(rng, 256, 1024, 32), whole(rng, 1536, 4096, 64)
    rank, each, full = whole(rng, 4, 24, 2), inputs + outputs, inputs * outputs
    largest = (full - 1) // each
    count = Number(
        rank * each,
        prompt=f"How many numbers does LoRA train if its rank is {rank}?",
        points=1,
        mistakes=[
            Mistake(each, "That is one column and one row. The rank says how many of each."),
            Mistake(2 * rank * inputs, "The two thin matrices have different lengths."),
            Mistake(full, "That is a full update. LoRA trains only the two thin matrices."),
        ],
    )
    limit = Number(
        largest,
        prompt="What is the largest rank at which LoRA trains fewer numbers than a full update?",
        points=1,
        mistakes=[
            Mistake(inputs, "That is the largest rank that the matrix can have. Count numbers."),
            Mistake(inputs // 2, "Halving works only for a square matrix."),
        ],
    )
    return Question(
        "A phone adapts its keyboard's language model to its owner, by changing the matrix of one "
        f"layer. The layer has {number(inputs)} inputs and {number(outputs)} outputs.",
        [count, limit],
        hints=["Each unit of rank adds a column to $B$ and a row to $A$."],
        solution=[
            f"Each unit of rank costs ${number(outputs)} + {number(inputs)} = {number(each)}$ "
            f"numbers, which makes ${rank} × {number(each)} = {number(rank * each)}$ in all.",
            f"A full update trains {number(full)} numbers, and ${number(full)} / {number(each)} = "
            f"{number(full / each)}$. The largest whole number below that is {largest}.",
        ],
    )


@problem("A new marking scheme", "medium", section="Does GRPO find the posterior?")
def new_marking_scheme(rng: Generator) -> Question:
    old = [whole(rng, 0, 1), whole(rng, 2, 4), whole(rng, 5, 8)]
    beta, k = decimal(rng, 0.5, 2, 0.5), whole(rng, 2, 5)
    shifted, scaled = [r + k for r in old], [r * k for r in old]
    new, new_beta, why = pick(
        rng,
        [
            (shifted, beta, f"Every reward has gained {k}."),
            (scaled, beta, f"Every reward has been multiplied by {k}."),
            (scaled, beta * k, rf"The rewards and $\beta$ have all been multiplied by {k}."),
            (shifted, beta * k, rf"Every reward has gained {k}, and $\beta$ has grown."),
            ([*old[:2], old[2] + k], beta, "Only the top reward has grown."),
        ],
    )
    gaps, new_gaps = ([r[1] - r[0], r[2] - r[1]] for r in (old, new))
    policy_moves = [gap * new_beta for gap in gaps] != [gap * beta for gap in new_gaps]
    advantages_move = gaps[0] * new_gaps[1] != gaps[1] * new_gaps[0]
    if policy_moves:
        of_policy = (
            r"The gaps between rewards, divided by $\beta$, change. So does the best policy."
        )
    else:
        of_policy = r"The gaps between rewards, divided by $\beta$, stay. So does the best policy."
    if advantages_move:
        of_group = "The two gaps change their ratio, which no shift or scaling can undo."
    else:
        of_group = "The two gaps keep their ratio, and the advantages stay as they were."
    labels = {
        (True, True): "Both the best policy and the advantages change.",
        (True, False): "The best policy changes, but the advantages do not.",
        (False, True): "The advantages change, but the best policy does not.",
        (False, False): "Neither the best policy nor the advantages change.",
    }
    options = [
        Option(
            label,
            (policy, group) == (policy_moves, advantages_move),
            r"The best policy depends on the gaps between rewards, divided by $\beta$."
            if policy != policy_moves
            else "Advantages ignore a shift or a scaling of all the rewards, but no other change.",
        )
        for (policy, group), label in labels.items()
    ]
    return Question(
        "A model's translations are wrong, clumsy or fluent, and its reference writes all three "
        rf"kinds. The best policy maximizes the expected reward minus {_PENALTY}. A team replaces "
        rf"the old rewards and $\beta = {number(beta)}$ by the new rewards and "
        rf"$\beta = {number(new_beta)}$. What happens to the best policy, and to GRPO's advantages "
        "in a group with one translation of each kind?",
        [MultipleChoice(shuffled(rng, options), points=3)],
        table=[["Kind", "Old", "New"], *zip(["Wrong", "Clumsy", "Fluent"], old, new, strict=True)],
        hints=["What cancels in Bayes' rule? What cancels when you subtract a mean and divide?"],
        solution=[
            f"{why} {of_policy}",
            "An advantage subtracts the group's mean and divides by its standard deviation, which "
            f"removes any common shift or scale. {of_group}",
        ],
    )
