"""Practice for the chapter on Bayes' rule."""

import math

from numpy.random import Generator

from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import decimal, frac, number, percent, raised, shuffled, whole
from ._problem import problem, require


@problem("A sherd of pottery", "easy", section="The Bayes table")
def pottery_sherd(rng: Generator) -> Question:
    roman, medieval = decimal(rng, 0.1, 0.3, 0.05), decimal(rng, 0.4, 0.6, 0.05)
    if_roman, if_medieval = decimal(rng, 0.4, 0.8, 0.05), decimal(rng, 0.05, 0.2)
    if_modern, modern = decimal(rng, 0.15, 0.35, 0.05), 1 - roman - medieval
    for_roman, for_medieval = roman * if_roman, medieval * if_medieval
    for_modern = modern * if_modern
    evidence = for_roman + for_medieval + for_modern
    answer = for_roman / evidence
    mistakes = [
        Mistake(
            if_roman,
            r"That is the likelihood, $P(\text{red} \mid \text{Roman})$. You need the posterior.",
        ),
        Mistake(
            for_roman,
            r"That is $P(\text{Roman}, \text{red})$. Divide by the total of the products.",
        ),
        Mistake(
            if_roman / (if_roman + if_medieval + if_modern),
            "That treats the periods as equally common. Multiply by the priors first.",
        ),
    ]
    return Question(
        "The pieces of pottery that turn up in a field come from three periods. The table gives "
        "each period's share of the pieces, and the proportion of its own pieces that are red. "
        "You pick up a piece at random, and it is red. What is the probability that it is Roman?",
        [Number(answer, points=2, mistakes=mistakes)],
        table=[
            ["Period", "Share of pieces", "Proportion red"],
            ["Roman", percent(roman), percent(if_roman)],
            ["Medieval", percent(medieval), percent(if_medieval)],
            ["Modern", percent(modern), percent(if_modern)],
        ],
        hints=["You have the first two columns of a Bayes table. Multiply, then normalize."],
        solution=[
            "Multiply each prior by its likelihood: "
            f"${number(roman)} × {number(if_roman)} = {number(for_roman)}$ for Roman, and likewise "
            f"{number(for_medieval)} for medieval and {number(for_modern)} for modern.",
            "These are all the ways to find a red piece, so their total is the evidence, "
            rf"$P(\text{{red}}) = {number(evidence)}$.",
            r"By Bayes' rule, $P(\text{Roman} \mid \text{red}) = "
            f"{frac(number(for_roman), number(evidence))} = {rounded(answer)}$.",
        ],
    )


@problem("The undated packet", "medium", section="Predicting the next flip")
def undated_seeds(rng: Generator) -> Question:
    fresh, if_fresh = decimal(rng, 0.5, 0.8, 0.05), decimal(rng, 0.75, 0.9, 0.05)
    if_old, failed = decimal(rng, 0.2, 0.5, 0.05), whole(rng, 2, 3)
    sprouted = whole(rng, 2, 3)
    for_fresh = fresh * if_fresh**sprouted * (1 - if_fresh) ** failed
    for_old = (1 - fresh) * if_old**sprouted * (1 - if_old) ** failed
    posterior = for_fresh / (for_fresh + for_old)
    answer = posterior * if_fresh + (1 - posterior) * if_old

    def likelihood(rate: float) -> str:
        return f"{number(rate)}{raised(sprouted)} × {number(1 - rate)}{raised(failed)}"

    mistakes = [
        Mistake(
            fresh * if_fresh + (1 - fresh) * if_old,
            "That averages with the prior. The seeds that you sowed have changed the weights.",
        ),
        Mistake(
            posterior,
            "That is the probability that the packet is fresh. Now predict the next seed.",
        ),
        Mistake(
            if_fresh if posterior > 0.5 else if_old,
            "That trusts the likelier age completely. Average the predictions of both.",
        ),
    ]
    return Question(
        f"A packet of bean seeds has lost its date. It is fresh with probability {number(fresh)}, "
        f"and otherwise old. Each seed sprouts with probability {number(if_fresh)} if the packet "
        f"is fresh and {number(if_old)} if it is old, and the seeds are independent given its "
        f"age. You sow a few, of which {sprouted} sprout and the other {failed} fail. What is the "
        "probability that the next seed from the packet sprouts?",
        [Number(answer, points=3, mistakes=mistakes)],
        hints=[
            "First update on all the seeds, the failures included.",
            "Let each age make its own prediction, and average with the posterior as the weights.",
        ],
        solution=[
            "For a fresh packet, prior times likelihood is "
            f"${number(fresh)} × {likelihood(if_fresh)} = {number(for_fresh)}$. For an old one it "
            f"is ${number(1 - fresh)} × {likelihood(if_old)} = {number(for_old)}$. The number of "
            "possible orders would multiply both, and cancel.",
            f"Normalizing gives {number(posterior)} for fresh and {number(1 - posterior)} for old.",
            "Given the age, the earlier seeds say nothing more about the next. So it "
            f"sprouts with probability ${number(posterior)} × {number(if_fresh)} + "
            f"{number(1 - posterior)} × {number(if_old)} = {rounded(answer)}$.",
        ],
    )


@problem("How many were printed?", "hard", section="Inverse problems: how far away is the ball?")
def numbered_prints(rng: Generator) -> Question:
    small, medium, large = whole(rng, 15, 25, 5), whole(rng, 40, 75, 5), whole(rng, 80, 150, 10)
    p_small, p_medium = decimal(rng, 0.1, 0.3, 0.05), decimal(rng, 0.1, 0.35, 0.05)
    low, high = whole(rng, 2, small - 1), whole(rng, small + 1, medium - 1)
    p_large = 1 - p_small - p_medium
    medium_pairs, large_pairs = math.comb(medium, 2), math.comb(large, 2)
    for_medium, for_large = p_medium / medium_pairs, p_large / large_pairs
    evidence = for_medium + for_large
    answer = for_medium / evidence
    mistakes = [
        Mistake(
            p_medium / (p_medium + p_large),
            "Two sizes are still possible, but they do not make these numbers equally likely.",
        ),
        Mistake(
            p_medium / medium / (p_medium / medium + p_large / large),
            "That is the update for one copy. The other is a clue too, though its number is low.",
        ),
        Mistake(
            1 / (1 + medium_pairs / large_pairs),
            "You have normalized the likelihoods alone. Multiply by the priors first.",
        ),
    ]
    return Question(
        f"An engraver printed her pictures in editions of {small}, {medium} or {large} copies, "
        "and numbered the copies of each from one upwards. Before you see any copy of a certain "
        f"picture, you give these sizes the probabilities {number(p_small)}, {number(p_medium)} "
        f"and {number(p_large)}. Then a dealer shows you two different copies, numbered {low} and "
        f"{high}. Whatever the size, any pair of its copies was equally likely to be shown. What "
        f"is the probability that the edition has {medium} copies?",
        [Number(answer, points=4, mistakes=mistakes)],
        hints=[
            "The forward model: if the edition has $n$ copies, how probable are just these two?",
            "Look at the copies one after the other. The second is one of the $n - 1$ that remain.",
        ],
        solution=[
            f"An edition of {small} has no copy numbered {high}, so its likelihood is 0.",
            "In an edition of $n$ that is large enough, the first copy that you look at is one of "
            "these two with probability $2/n$, and the second is then the other with probability "
            "$1/(n - 1)$.",
            f"Their product makes the likelihood $1/{medium_pairs:,}$ for {medium} copies and "
            f"$1/{large_pairs:,}$ for {large}: a larger edition spreads its probability more "
            "thinly.",
            f"Multiplying by the priors, {number(p_medium)} and {number(p_large)}, "
            f"gives ${number(for_medium)}$ and ${number(for_large)}$, which add up to "
            f"${number(evidence)}$.",
            f"The posterior is ${frac(number(for_medium), number(evidence))} = {rounded(answer)}$.",
        ],
    )


@problem("The washing machine", "easy", section="The Bayes table")
def washing_machine(rng: Generator) -> Question:
    pump, hose = decimal(rng, 0.25, 0.5, 0.05), decimal(rng, 0.1, 0.45, 0.05)
    if_pump, if_hose = decimal(rng, 0.5, 0.65, 0.05), decimal(rng, 0.75, 0.95, 0.05)
    if_motor, motor = decimal(rng, 0.1, 0.4, 0.05), 1 - pump - hose
    products = [pump * if_pump, hose * if_hose, motor * if_motor]
    evidence, rival = sum(products), max(products[1:])
    require(abs(if_pump - evidence) > 0.02 and abs(products[0] - rival) > 0.01)
    rises, leads = if_pump > evidence, products[0] > rival

    def option(up: bool, first: bool) -> Option:
        label = (
            f"It {'rises above' if up else 'falls below'} {percent(pump)}, and the pump is "
            f"{'' if first else 'not '}the leading suspect."
        )
        if up != rises:
            reply = "A hypothesis gains just when its likelihood is above the evidence."
        elif first != leads:
            reply = "The leader has the largest product of prior and likelihood. Use both."
        else:
            reply = ""
        return Option(label, not reply, reply)

    options = [option(up, first) for up in (True, False) for first in (True, False)]
    return Question(
        "A washing machine has stopped, for exactly one of three reasons. The table gives the "
        "prior of each fault, and the probability that it leaves water in the drum. You find "
        "water in the drum. What happens to the probability that the pump is at fault?",
        [MultipleChoice(shuffled(rng, options), points=2)],
        table=[
            ["Fault", "Prior", "Leaves water"],
            ["Pump", percent(pump), percent(if_pump)],
            ["Hose", percent(hose), percent(if_hose)],
            ["Motor", percent(motor), percent(if_motor)],
        ],
        hints=["Finish the Bayes table. Compare the pump with its own prior, and with its rivals."],
        solution=[
            f"The products are {number(products[0])} for the pump, {number(products[1])} for the "
            f"hose and {number(products[2])} for the motor. The largest marks the leading suspect.",
            f"Their total, the evidence, is {number(evidence)}. The pump's likelihood is "
            f"{'above' if rises else 'below'} that, and its probability goes from {number(pump)} "
            f"to ${frac(number(products[0]), number(evidence))} = "
            f"{rounded(products[0] / evidence)}$.",
        ],
    )


@problem("Two tins of chocolates", "medium", section="Predicting the next flip")
def chocolate_tins(rng: Generator) -> Question:
    size = whole(rng, 12, 24)
    rich, plain = whole(rng, 7, size - 2), whole(rng, 2, 5)
    other = whole(rng, 10, 24)
    if_rich, if_plain = rich / size, plain / other
    require(if_rich > 1.5 * if_plain)
    once = if_rich / (if_rich + if_plain)
    again_rich, again_plain = (rich - 1) / (size - 1), (plain - 1) / (other - 1)
    for_rich, for_plain = once * again_rich, (1 - once) * again_plain
    again = for_rich + for_plain
    which = Number(
        once,
        prompt="What is the probability that you opened the first tin?",
        mistakes=[
            Mistake(if_rich, "That is the first tin's likelihood. You need its posterior."),
            Mistake(if_rich / 2, "That is prior times likelihood. Divide by the evidence."),
        ],
    )
    following = Number(
        again,
        prompt="You take another at random from the same tin. What is the probability that it "
        "is dark too?",
        points=2,
        mistakes=[
            Mistake(
                once * if_rich + (1 - once) * if_plain,
                "Unlike a coin, a tin remembers: you have eaten one of its dark chocolates.",
            ),
            Mistake(
                (again_rich + again_plain) / 2,
                "The tins are no longer equally probable. Weight them by the posterior.",
            ),
        ],
    )
    return Question(
        f"Two tins look alike. The first holds {size} chocolates, of which {rich} are dark, and "
        f"the second holds {other}, of which {plain} are dark. You open one at random and, "
        "without looking inside, take a chocolate at random and eat it. It is dark.",
        [which, following],
        hints=[
            "Make a Bayes table with a row for each tin.",
            "The two chocolates are not independent, even given the tin. What is left in each?",
        ],
        solution=[
            f"The likelihoods are ${rich}/{size}$ and ${plain}/{other}$, and the equal priors "
            f"cancel. Normalizing gives {number(once)} for the first tin and {number(1 - once)} "
            "for the second.",
            "Each tin now predicts from what it would have left. Averaging with the posterior as "
            f"the weights gives ${number(once)} × {frac(rich - 1, size - 1)} + "
            f"{number(1 - once)} × {frac(plain - 1, other - 1)} = {rounded(again)}$.",
        ],
    )
