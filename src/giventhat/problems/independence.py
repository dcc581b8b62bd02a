"""Practice for the chapter on independence."""

import math

from numpy.random import Generator

from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import decimal, frac, number, percent, pick, shuffled, whole
from ._problem import problem, require


@problem("Soup and pudding", "easy", section="Two words in one table")
def soup_and_pudding(rng: Generator) -> Question:
    both, soup_only = whole(rng, 30, 70), whole(rng, 20, 60)
    pudding_only, neither = whole(rng, 25, 80), whole(rng, 110, 240)
    soup, pudding = both + soup_only, both + pudding_only
    diners = soup + pudding_only + neither
    answer = soup * pudding / diners
    mistakes = [
        Mistake(both, "That is the actual count. What would the two marginals predict?"),
        Mistake(answer / diners, "That is the probability of both. Turn it into a count."),
        Mistake(
            soup_only * pudding_only / diners,
            "A marginal is the total of a row or column. Include the diners who took both.",
        ),
    ]
    return Question(
        "A canteen counted what its diners took one lunchtime. Suppose that soup and pudding had "
        "each been just as popular as in the table, but independent. How many of these diners "
        "would you expect to have taken both? Do not round to a whole number.",
        [Number(answer, points=2, unit="diners", mistakes=mistakes)],
        table=[
            ["Diners", "Pudding", "No pudding"],
            ["Soup", both, soup_only],
            ["No soup", pudding_only, neither],
        ],
        hints=[
            r"Find $P(\text{soup})$ and $P(\text{pudding})$ from the totals of a row and a column."
        ],
        solution=[
            f"Of the {diners} diners, ${both} + {soup_only} = {soup}$ took soup and "
            f"${both} + {pudding_only} = {pudding}$ took pudding.",
            r"Under independence the marginals multiply: $P(\text{soup}, \text{pudding}) = "
            f"{frac(soup, diners)} × {frac(pudding, diners)} = {number(answer / diners)}$.",
            f"The expected count is ${diners} × {number(answer / diners)} = {rounded(answer)}$.",
        ],
    )


@problem("Heavy, or going abroad", "easy", section="When news changes nothing")
def heavy_or_abroad(rng: Generator) -> Question:
    heavy, abroad = decimal(rng, 0.2, 0.45, 0.05), decimal(rng, 0.15, 0.4, 0.05)
    product = heavy * abroad
    kind = pick(rng, ["independent", "exclusive", "neither"])
    other = round(product * pick(rng, [0.5, 1.6]), 2)
    both, verdict = {
        "independent": (product, "The two agree: the events are independent, and can both happen."),
        "exclusive": (0.0, "No parcel is both: the events are mutually exclusive, and dependent."),
        "neither": (other, "Some parcels are both, but not that proportion: neither word applies."),
    }[kind]
    either = heavy + abroad - both
    options = [
        Option(
            "Independent, and not mutually exclusive",
            kind == "independent",
            "Independence needs the probability of both to be the product of the two.",
        ),
        Option(
            "Mutually exclusive, and not independent",
            kind == "exclusive",
            "Events are exclusive when the probability of both is 0, and then their "
            "probabilities simply add.",
        ),
        Option(
            "Both independent and mutually exclusive",
            False,
            "If the events exclude each other, learning of one rules out the other. That is "
            "dependence.",
        ),
        Option(
            "Neither independent nor mutually exclusive",
            kind == "neither",
            "Find the probability of both, and compare it with 0 and with the product of the two.",
        ),
    ]
    return Question(
        f"Of the parcels in a depot, {percent(heavy)} are heavy, {percent(abroad)} are going "
        f"abroad, and {percent(either)} are at least one of the two. You pick a parcel at random. "
        "Which describes the events “heavy” and “going abroad”?",
        [MultipleChoice(shuffled(rng, options), points=2)],
        hints=["Adding the first two proportions counts some parcels twice. How many?"],
        solution=[
            "Adding the two probabilities counts the overlap twice, which gives "
            rf"$P(\text{{both}}) = {number(heavy)} + {number(abroad)} - {number(either)} = "
            f"{number(both)}$.",
            f"Independence would need ${number(heavy)} × {number(abroad)} = {number(product)}$.",
            verdict,
        ],
    )


@problem("The better repair shop", "medium", section="Back to Berkeley")
def repair_shops(rng: Generator) -> Question:
    dropped, soaked = whole(rng, 40, 100, 20), whole(rng, 160, 300, 20)
    rival_dropped, rival_soaked = whole(rng, 300, 500, 20), whole(rng, 40, 80, 20)
    easy, hard = decimal(rng, 0.8, 0.95, 0.05), decimal(rng, 0.25, 0.55, 0.05)
    saved, dried = round(dropped * easy), round(soaked * hard)
    rival_saved = round(rival_dropped * (easy - 0.05))
    rival_dried = round(rival_soaked * (hard - 0.1))
    all_dropped, all_soaked = dropped + rival_dropped, soaked + rival_soaked
    phones, pooled = all_dropped + all_soaked, (saved + dried) / (dropped + soaked)
    require(pooled < (rival_saved + rival_dried) / (rival_dropped + rival_soaked))
    answer = (all_dropped * easy + all_soaked * hard) / phones
    mistakes = [
        Mistake(pooled, "That is its pooled rate, which uses its own mix as the weights."),
        Mistake(
            (rival_dropped * easy + rival_soaked * hard) / (rival_dropped + rival_soaked),
            "That uses the station shop's mix. Count the phones of both shops.",
        ),
        Mistake(
            (easy + hard) / 2,
            "That weights the two kinds of damage equally. Weight them by their phones.",
        ),
    ]
    return Question(
        "The table shows last year's work at two phone shops. The one by the harbour mended a "
        "smaller proportion of its phones, but it was brought more that had been soaked. "
        "Standardize its record, using the mix of damage among the phones of both shops together. "
        "What proportion of phones would the harbour shop mend under that mix?",
        [Number(answer, points=3, mistakes=mistakes)],
        table=[
            ["Shop", "Damage", "Brought in", "Mended"],
            ["Harbour", "Dropped", dropped, saved],
            ["Harbour", "Soaked", soaked, dried],
            ["Station", "Dropped", rival_dropped, rival_saved],
            ["Station", "Soaked", rival_soaked, rival_dried],
        ],
        hints=["Keep the harbour shop's rate for each kind of damage. Change only the weights."],
        solution=[
            f"The harbour shop mends ${saved} / {dropped} = {number(easy)}$ of dropped phones and "
            f"${dried} / {soaked} = {number(hard)}$ of soaked ones. Both rates beat the station "
            "shop's, so only its mix holds it back.",
            f"Together the shops saw {all_dropped} dropped phones and {all_soaked} soaked ones, "
            f"{phones} in all.",
            f"With those weights, its rate is ${frac(all_dropped, phones)} × {number(easy)} + "
            f"{frac(all_soaked, phones)} × {number(hard)} = {rounded(answer)}$.",
        ],
    )


@problem("Is it down, or is it me?", "medium", section="A common effect")
def down_or_just_me(rng: Generator) -> Question:
    line, shop = decimal(rng, 0.01, 0.06), decimal(rng, 0.02, 0.12)
    forum = decimal(rng, 0.05, 0.25)
    evidence = line + (1 - line) * shop * forum
    forum_fails = line + (1 - line) * forum
    answer = shop * forum_fails / evidence
    product = f"{number(shop)} × {number(forum_fails)}"
    mistakes = [
        Mistake(
            shop / (line + (1 - line) * shop),
            "That ignores the forum. Its failure points to your connection, which explains "
            "the shop's failure away.",
        ),
        Mistake(
            1 - line / evidence,
            "That is the probability that your connection is up. The shop can also be down "
            "while your connection is.",
        ),
        Mistake(
            shop, "That would be right if you knew that your connection was down. It may be up."
        ),
    ]
    return Question(
        f"On a train, your connection is down with probability {number(line)}. A shop's website "
        f"is down with probability {number(shop)}, and a forum's with probability "
        f"{number(forum)}. The three faults are independent. A site loads just when both it and "
        "your connection are up. You try the two sites at the same moment, and neither loads. "
        "What is the probability that the shop's site is down?",
        [Number(answer, points=4, mistakes=mistakes)],
        hints=[
            "The two failures have a common cause. Split into cases by your connection.",
            "If the shop is down, what else must happen for neither site to load?",
        ],
        solution=[
            "Neither site loads if your connection is down, or if it is up "
            f"and both sites are down. So the evidence is ${number(line)} + "
            f"{number(1 - line)} × {number(shop)} × {number(forum)} = {number(evidence)}$.",
            "If the shop is down, it only remains for the forum not to load, so the likelihood is "
            f"${number(line)} + {number(1 - line)} × {number(forum)} = {number(forum_fails)}$.",
            "By Bayes' rule, the shop is down with probability "
            f"${frac(product, number(evidence))} = {rounded(answer)}$.",
        ],
    )


@problem("Which way does it spin?", "hard", section="A common cause")
def which_way_it_spins(rng: Generator) -> Question:
    agree = decimal(rng, 0.6, 0.86, 0.001)
    differ = 1 - agree
    right, unanimous = (1 + math.sqrt(1 - 2 * differ)) / 2, 1 - 1.5 * differ
    first = Number(
        right,
        prompt="What is the probability that a volunteer's answer is right?",
        points=2,
        mistakes=[
            Mistake(agree, "That is how often two agree. One answer is right more often."),
            Mistake(1 - right, "That is the other root, the probability of a wrong answer."),
        ],
    )
    second = Number(
        unanimous,
        prompt="What is the probability that three volunteers all give the same answer?",
        points=2,
        mistakes=[
            Mistake(agree**3, "The pairs are dependent: if two pairs agree, the third must."),
            Mistake(agree, "That is for two volunteers. The third must agree as well."),
        ],
    )
    return Question(
        "A survey shows photographs of spiral galaxies to volunteers, who say whether the arms "
        "wind clockwise or anticlockwise. Suppose that every answer has the same probability of "
        "being right, which is better than a guess, and that the answers are independent given "
        "the truth. The organizers never learn the truth. They find that two volunteers who see "
        f"the same galaxy agree {percent(agree)} of the time.",
        [first, second],
        hints=[
            "Call the unknown probability $p$. In which ways can two volunteers disagree?",
            "When three are not unanimous, how many of their three pairs disagree?",
        ],
        solution=[
            "Let $p$ be the probability of a right answer. Two volunteers disagree when just one "
            f"is right, and given the truth we may multiply: $2p(1 - p) = {number(differ)}$.",
            "The root of this quadratic that beats a guess is "
            rf"$p = 0.5 + 0.5 \sqrt{{{number(1 - 2 * differ)}}} = {rounded(right)}$.",
            "Three fail to agree when one is right or one is wrong, which has probability "
            "$3p(1 - p)^2 + 3p^2(1 - p) = 3p(1 - p)$. That is 1.5 times the figure for two.",
            f"They all agree with probability $1 - 1.5 × {number(differ)} = {rounded(unanimous)}$.",
        ],
    )
