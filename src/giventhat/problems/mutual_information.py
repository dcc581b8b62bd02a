"""Practice for the chapter on mutual information."""

import math

from numpy.random import Generator

from ..information import entropy
from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import decimal, frac, number, percent, pick, shuffled, whole
from ._problem import problem, require

_IN_NATS = "That is in nats. Use the logarithm to base 2."
_COIN = r"Write $h(p) = -p \log_2 p - (1 - p) \log_2 (1 - p)$ for the entropy of a coin."


def _coin(p: float) -> float:
    return float(entropy([p, 1 - p]))


@problem("Limes and coriander", "easy", section="It is zero just when they are independent")
def limes_and_coriander(rng: Generator) -> Question:
    baskets, limes = whole(rng, 3000, 9000, 500), whole(rng, 200, 600, 10)
    herb, both = whole(rng, 150, 400, 10), whole(rng, 50, 120)
    chance = limes * herb / baskets
    ratio = both / chance
    answer = math.log2(ratio)
    require(answer > 1.1)
    mistakes = [
        Mistake(ratio, "That is the ratio. Take its logarithm to get bits."),
        Mistake(math.log(ratio), _IN_NATS),
        Mistake(
            both / baskets * answer,
            "That is the pair's term in the average. The pointwise value has no weight.",
        ),
        Mistake(
            math.log2(both / (limes * herb)),
            "You put counts into the ratio. Divide each by the number of baskets first.",
        ),
    ]
    return Question(
        f"Of the {baskets:,} baskets that passed a grocer's till last month, {limes} held limes "
        f"and {herb} held coriander. These counts include {both} baskets that held both. Taking "
        "the proportions as probabilities, what is the pointwise mutual information of a basket's "
        "holding limes and its holding coriander, in bits?",
        [Number(answer, points=2, unit="bits", mistakes=mistakes)],
        hints=["Compare the probability of both with what it would be if they were independent."],
        solution=[
            f"If the two were independent, you would expect both in ${baskets:,} × "
            f"{frac(limes, number(baskets))} × {frac(herb, number(baskets))} = {number(chance)}$ "
            "baskets.",
            r"So $\dfrac{p(a, b)}{p(a)\, p(b)} = "
            f"{frac(both, number(chance))} = {number(ratio)}$.",
            rf"The pointwise mutual information is $\log_2 {number(ratio)} = {rounded(answer)}$ "
            "bits. It is positive because the pair is commoner than independence predicts.",
        ],
    )


@problem("A deniable answer", "medium", section="How much one variable tells about another")
def deniable_answer(rng: Generator) -> Question:
    rate, forced = decimal(rng, 0.08, 0.35), decimal(rng, 0.15, 0.5, 0.05)
    yes = rate + (1 - rate) * forced
    noise = (1 - rate) * _coin(forced)
    answer = _coin(yes) - noise
    mistakes = [
        Mistake(
            _coin(rate) - answer,
            "That is the doubt that her answer leaves. Subtract it from the doubt beforehand.",
        ),
        Mistake(
            _coin(yes) - _coin(forced),
            "The wheel adds no doubt to a dodger's answer, which is yes either way. Weight "
            "its entropy by the share of the others.",
        ),
        Mistake(
            (1 - forced) * _coin(rate),
            "That would be right if the survey knew which answers were forced. It cannot "
            "tell one yes from another.",
        ),
        Mistake(answer * math.log(2), _IN_NATS),
    ]
    return Question(
        f"In one city, {percent(rate)} of the passengers have dodged a tram fare. A survey asks "
        "a random passenger whether she has. To protect her, it has her spin a wheel that only "
        f"she can see. With probability {number(forced)} the wheel tells her to say yes whatever "
        "the truth, and otherwise to answer truthfully. She obeys it. What is the mutual "
        "information between the truth and her answer, in bits?",
        [Number(answer, points=3, unit="bits", mistakes=mistakes)],
        hints=[
            r"Let $A$ be the truth and $B$ the answer. Which of $H(A \mid B)$ and $H(B \mid A)$ "
            "can you find without Bayes' rule?",
            "How uncertain is the answer of someone who has dodged a fare? And of someone who has "
            "not?",
        ],
        solution=[
            "Let $A$ be the truth and $B$ the answer. The story gives the distribution of $B$ for "
            rf"each value of $A$, so the easy form is $I(A; B) = H(B) - H(B \mid A)$. {_COIN}",
            "She says yes with probability "
            f"${number(rate)} + {number(1 - rate)} × {number(forced)} = {number(yes)}$, so "
            f"$H(B) = h({number(yes)}) = {number(_coin(yes))}$.",
            "A dodger always says yes, which has no entropy. Anyone else says yes only if the "
            rf"wheel says so. Hence $H(B \mid A) = {number(1 - rate)} × h({number(forced)}) = "
            f"{number(1 - rate)} × {number(_coin(forced))} = {number(noise)}$.",
            f"Her answer gives away ${number(_coin(yes))} - {number(noise)} = {rounded(answer)}$ "
            "bits.",
        ],
    )


@problem("The replay", "hard", section="Given a third variable")
def line_call_replay(rng: Generator) -> Question:
    judge, camera = decimal(rng, 0.1, 0.3), decimal(rng, 0.02, 0.09)
    differ = judge * (1 - camera) + (1 - judge) * camera
    answer = _coin(differ) - _coin(camera)
    mistakes = [
        Mistake(
            1 - _coin(camera),
            "That is what the camera tells someone who has not heard the judge. Part of it "
            "you know already.",
        ),
        Mistake(
            _coin(judge) - _coin(camera),
            "That is the gain from swapping the judge's call for the camera's. You keep both.",
        ),
        Mistake(
            1 - _coin(judge) + answer,
            "That is what the two calls tell you together. Take away the judge's part.",
        ),
    ]
    return Question(
        "A tennis ball lands so near the line that it is equally likely to be in or out. "
        f"Whichever it is, the line judge calls it wrongly with probability {number(judge)}, and "
        f"a camera with probability {number(camera)}. Their calls are independent given where "
        "the ball landed. You have heard the judge. How many more bits do you expect the "
        "camera's call to tell you about whether the ball was in?",
        [Number(answer, points=4, unit="bits", mistakes=mistakes)],
        hints=[
            "With $A$ the truth, $B$ the judge's call and $C$ the camera's, you want "
            r"$I(A; C \mid B)$.",
            r"It is symmetric in $A$ and $C$, so it equals $H(C \mid B) - H(C \mid A, B)$. How "
            "often do the two calls differ?",
        ],
        solution=[
            "Let $A$ be the truth, $B$ the judge's call and $C$ the camera's. We want "
            rf"$I(A; C \mid B)$, which by symmetry is $H(C \mid B) - H(C \mid A, B)$. {_COIN}",
            f"The calls differ when exactly one is wrong, which has probability ${number(judge)} × "
            f"{number(1 - camera)} + {number(1 - judge)} × {number(camera)} = {number(differ)}$. "
            "In and out are equally likely, so this holds whichever call you heard, and "
            rf"$H(C \mid B) = h({number(differ)}) = {number(_coin(differ))}$.",
            "Once the truth is known, the judge says nothing more about the camera. So "
            rf"$H(C \mid A, B) = H(C \mid A) = h({number(camera)}) = {number(_coin(camera))}$.",
            f"The camera adds ${number(_coin(differ))} - {number(_coin(camera))} = "
            f"{rounded(answer)}$ bits.",
        ],
    )


@problem("The interpreter's notes", "medium", section="The data-processing inequality")
def interpreters_notes(rng: Generator) -> Question:
    total = decimal(rng, 1.5, 3, 0.1)
    low, high = decimal(rng, 0.3, 0.55, 0.05), decimal(rng, 0.65, 0.9, 0.05)
    is_chain = pick(rng, [True, True, False])
    first, second = shuffled(rng, [low, high]) if is_chain else (low, high)
    bypassed = "She hears the speaker too, and the three need not form a Markov chain."
    limits = [
        (low, is_chain, "A chain is no better than its weakest link." if is_chain else bypassed),
        (high, False, "Both links limit a chain, not just the better." if is_chain else bypassed),
        (low * high, False, "Informations do not multiply as probabilities do."),
        (
            total,
            not is_chain,
            "That limit holds, but a Markov chain has a lower one." if is_chain else bypassed,
        ),
    ]
    options = [Option(f"At most {number(x)} bits.", right, reply) for x, right, reply in limits]
    source = "from that version alone" if is_chain else "while hearing both him and the speaker"
    return Question(
        f"A speaker's answer $A$ has an entropy of {number(total)} bits. An interpreter gives his "
        f"version $B$ of it, with $I(A; B) = {number(first)}$ bits. A reporter writes her note $C$ "
        f"{source}, and $I(B; C) = {number(second)}$ bits. Which is the tightest limit on "
        "$I(A; C)$ that is sure to hold?",
        [MultipleChoice(shuffled(rng, options), points=3)],
        hints=["Can anything about $A$ reach $C$ without passing through $B$?"],
        solution=[
            r"The note depends on the answer only through the interpreter: $A \to B \to C$ is a "
            "Markov chain, and the data-processing inequality applies to both links.",
            f"That limits $I(A; C)$ to the smaller, {number(low)} bits. Nothing tighter is sure, "
            "since all that crosses the weaker link might cross the other too.",
        ]
        if is_chain
        else [
            "The answer has a second route to the note, and the data-processing inequality does "
            "not apply. She might write down the whole answer, and some of his slips as well.",
            f"The only limit is all that there is to know, $H(A) = {number(total)}$ bits.",
        ],
    )


@problem("Weighing a lamb", "medium", section="Continuous variables")
def weighing_a_lamb(rng: Generator) -> Question:
    spread, noise = whole(rng, 500, 1200, 10), whole(rng, 100, 450, 10)
    readings = whole(rng, 3, 9)
    ratio = (spread / noise) ** 2

    def bits(signal_to_noise: float) -> float:
        return math.log2(1 + signal_to_noise) / 2

    once, averaged = bits(ratio), bits(readings * ratio)
    require(not 0.99 < once < 1.01)
    first = Number(
        once,
        prompt="How many bits does one reading tell about the weight?",
        points=2,
        unit="bits",
        mistakes=[
            Mistake(2 * once, "The formula has a half in front."),
            Mistake(bits(spread / noise), "It is the variances that add. Square the two spreads."),
        ],
    )
    second = Number(
        averaged,
        prompt=f"How many bits does the mean of {readings} readings tell about the weight?",
        points=2,
        unit="bits",
        mistakes=[
            Mistake(readings * once, "The readings largely tell you the same thing."),
            Mistake(
                bits(readings**2 * ratio), "Divide the error's variance by their number, once."
            ),
        ],
    )
    return Question(
        f"The weights of newborn lambs are normal, with a standard deviation of {spread:,} "
        "grams. A lamb wriggles on the scale, and each reading is its weight plus an independent "
        f"normal error, with mean zero and a standard deviation of {noise} grams.",
        [first, second],
        hints=[
            "Weight and reading are jointly normal. The share of the reading's variance that comes "
            r"from the error is $1 - \rho^2$.",
            "What is the variance of the mean of several independent errors?",
        ],
        solution=[
            "In standard units the reading is $\\rho$ times the weight, plus noise of variance "
            rf"$1 - \rho^2$. Here that is ${noise}^2 / ({spread:,}^2 + {noise}^2) = "
            f"{number(1 / (1 + ratio))}$.",
            rf"One reading tells $-\tfrac{{1}}{{2}} \log_2 {number(1 / (1 + ratio))} = "
            f"{rounded(once)}$ bits.",
            f"Averaging divides the error's variance by {readings}, which makes "
            rf"$1 - \rho^2 = {number(1 / (1 + readings * ratio))}$, and the information "
            f"{rounded(averaged)} bits.",
        ],
    )
