"""Practice for the chapter on hidden states."""

from numpy.random import Generator

from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import decimal, frac, number, percent, pick, shuffled, whole
from ._problem import problem


@problem("Vans on one-way hire", "easy", section="Markov counts vowels")
def one_way_vans(rng: Generator) -> Question:
    fleet = whole(rng, 200, 900, 10)
    out, back = decimal(rng, 0.05, 0.25), decimal(rng, 0.3, 0.6)
    share = out / (out + back)
    mistakes = [
        Mistake(fleet * (1 - share), "That is the number in the city."),
        Mistake(fleet * out, "Vans also stay at the airport from one day to the next."),
        Mistake(fleet * out / back, "That uses the odds of the airport. Turn them into a share."),
    ]
    return Question(
        f"A firm keeps {fleet} vans at two depots. A van that is in the city one night is at the "
        f"airport the next with probability {number(out)}. One at the airport is in the city the "
        f"next night with probability {number(back)}. Otherwise it stays, and its earlier "
        "journeys make no difference. In the long run, what is the expected number of vans at "
        "the airport?",
        [Number(fleet * share, points=2, unit="vans", mistakes=mistakes)],
        hints=["In the long run, as many vans go one way as the other."],
        solution=[
            r"Let $\pi$ be the stationary probability of the airport. The traffic balances when "
            rf"${number(out)} (1 - \pi) = {number(back)} \pi$, which gives "
            rf"$\pi = {frac(number(out), number(out + back))} = {number(share)}$.",
            f"The expected number is ${fleet} × {number(share)} = {rounded(fleet * share)}$ vans.",
        ],
    )


@problem("Asleep or awake", "medium", section="Bayes' rule, once a step")
def asleep_or_awake(rng: Generator) -> Question:
    belief, wakes, drops = decimal(rng, 0.6, 0.9), decimal(rng, 0.1, 0.25), decimal(rng, 0.3, 0.5)
    stirs, moves = decimal(rng, 0.08, 0.25), decimal(rng, 0.6, 0.9)

    def updated(p: float) -> float:
        return p * stirs / (p * stirs + (1 - p) * moves)

    prior = belief * (1 - wakes) + (1 - belief) * drops
    asleep, awake = prior * stirs, (1 - prior) * moves
    mistakes = [
        Mistake(updated(belief), "The state may have changed since then. Predict first."),
        Mistake(prior, "That is the prediction. Now update it with the movement."),
        Mistake(
            updated(belief * (1 - wakes)),
            "There are two ways to be asleep now: to stay asleep, and to fall asleep.",
        ),
    ]
    return Question(
        "A wristband follows its wearer's sleep with a hidden Markov model. From one period to "
        f"the next, a sleeper wakes with probability {number(wakes)}, and someone awake falls "
        f"asleep with probability {number(drops)}. It records movement in {percent(stirs)} of "
        f"periods asleep and {percent(moves)} of periods awake. Given all its records up to and "
        f"including the last period, the wearer was then asleep with probability {number(belief)}. "
        "In this period it records movement. What is the probability that the wearer is asleep?",
        [Number(updated(prior), points=3, mistakes=mistakes)],
        hints=["Take one step of the chain, and then use Bayes' rule."],
        solution=[
            f"Before the new record, sleep has the probability ${number(belief)} × "
            f"{number(1 - wakes)} + {number(1 - belief)} × {number(drops)} = {number(prior)}$.",
            f"Prior times likelihood is ${number(prior)} × {number(stirs)} = {number(asleep)}$ for "
            f"asleep, and ${number(1 - prior)} × {number(moves)} = {number(awake)}$ for awake.",
            f"Normalizing gives ${number(asleep)} / {number(asleep + awake)} = "
            f"{rounded(updated(prior))}$.",
        ],
    )


@problem("When did the well go bad?", "medium", section="Hindsight")
def tainted_well(rng: Generator) -> Question:
    fouls, found = decimal(rng, 0.05, 0.25), decimal(rng, 0.55, 0.8)
    alarm = decimal(rng, 0.05, 0.2)
    early = fouls * (1 - found) * found**2
    clean = (1 - fouls) * (1 - alarm)
    second = clean * fouls * found**2
    third = clean * (1 - fouls) * alarm * fouls * found
    never = clean * ((1 - fouls) * alarm) ** 2
    total = early + second + third + never
    answer = (early + second) / total
    so_far = (early + second) / found
    mistakes = [
        Mistake(
            so_far / (so_far + clean * (1 - fouls) * alarm),
            "That is the filtered belief. Wednesday's test is evidence about Tuesday too.",
        ),
        Mistake(1 - never / total, "That is the probability that it was tainted by Wednesday."),
        Mistake(second / total, "It may also have been tainted since Monday, and been missed."),
    ]
    f, g, hit, false = number(fouls), number(1 - fouls), number(found), number(alarm)
    return Question(
        "A well is clean on Sunday. Each night a clean well becomes tainted with probability "
        f"{f}, and a tainted one stays tainted. A daily test is positive with probability {hit} "
        f"if the well is tainted, and {false} if it is clean. Given the well's states, the tests "
        "are independent. Monday's is negative, and Tuesday's and Wednesday's are positive. What "
        "is the probability that the well was in a tainted state at Tuesday's test?",
        [Number(answer, points=4, mistakes=mistakes)],
        hints=[
            "Only four paths are possible. They differ in the first tainted day.",
            "Find each path's probability together with all three results.",
        ],
        solution=[
            "Each path, with the results, has a factor for each night and for each test. If "
            f"Monday is the first tainted day, the product is ${f} × {number(1 - found)} × "
            f"{hit}^2 = {number(early)}$.",
            f"The other paths all begin with ${g} × {number(1 - alarm)} = {number(clean)}$. If "
            f"Tuesday is the first, multiply by ${f} × {hit}^2$ to get {number(second)}. If "
            f"Wednesday is, multiply by ${g} × {false} × {f} × {hit}$ to get {number(third)}. If "
            f"the well stays clean, multiply by $({g} × {false})^2$ to get {number(never)}.",
            "The first two paths are tainted on Tuesday. Their share of the total is "
            f"${number(early + second)} / {number(total)} = {rounded(answer)}$.",
        ],
    )


@problem("Lunch at the canteen", "easy", section="Markov counts vowels")
def lunch_at_the_canteen(rng: Generator) -> Question:
    low, high = decimal(rng, 0.1, 0.4, 0.05), decimal(rng, 0.55, 0.9, 0.05)
    again, fresh = pick(rng, [(high, low), (low, high), (high, low), (low, high), (high, high)])
    factor, limit = again - fresh, fresh / (1 - again + fresh)
    options = [
        Option(
            "It falls every day, towards a limit above zero.",
            factor > 0,
            "A steady approach needs fish to be likelier after fish than after anything else.",
        ),
        Option(
            "It falls and rises by turns, closing in on a limit.",
            factor < 0,
            "It overshoots only if fish is less likely after fish than after anything else.",
        ),
        Option(
            "It falls to its limit tomorrow, and then stays there.",
            factor == 0,
            "A chain forgets in one step only if today's state makes no difference to tomorrow's. "
            "Otherwise today is evidence about later days too.",
        ),
        Option(
            "It falls every day, towards a limit of exactly zero.",
            False,
            "That is the probability of fish on every day. Fish can also come back after a gap.",
        ),
    ]
    if factor == 0:
        verdict = "A factor of zero leaves no distance after one step: the days are independent."
    elif factor > 0:
        verdict = "A positive factor shrinks the distance and keeps its sign: a steady fall."
    else:
        verdict = "A negative factor shrinks the distance and flips its sign: a zigzag."
    return Question(
        "Whether a canteen serves fish follows a Markov chain. The probability of fish is "
        f"{number(again)} after a day with fish, and {number(fresh)} after a day without. There "
        "is fish today. Knowing only that, you work out the probability of fish on each day from "
        "today onwards. How does it behave?",
        [MultipleChoice(shuffled(rng, options), points=2)],
        hints=["By what factor does each step multiply the distance from the stationary value?"],
        solution=[
            f"The stationary probability of fish is ${number(fresh)} / ({number(1 - again)} + "
            f"{number(fresh)}) = {number(limit)}$. Today's probability, 1, is above it.",
            rf"Each day multiplies the distance by $\lambda = {number(again)} - {number(fresh)} = "
            f"{number(factor)}$. {verdict}",
        ],
    )


@problem("Spells of fog", "hard", section="Markov counts vowels")
def spells_of_fog(rng: Generator) -> Question:
    share, length = decimal(rng, 0.12, 0.35), decimal(rng, 2.2, 4.8)
    lifts = 1 / length
    stays, falls = 1 - lifts, share * lifts / (1 - share)
    lasting = Number(
        stays**2,
        prompt="This morning is foggy. What is the probability that the next two both are?",
        points=2,
        mistakes=[
            Mistake(share**2, "That treats the mornings as independent."),
            Mistake(stays, "That is one more morning. The fog must stay twice."),
        ],
    )
    starting = Number(
        falls,
        prompt="This morning is clear. What is the probability that the next is foggy?",
        points=3,
        mistakes=[
            Mistake(share, "That is the long run. Fog is rarer than that after a clear morning."),
            Mistake(
                share * lifts,
                "That is the share of all mornings that begin a spell. Condition on a clear one.",
            ),
        ],
    )
    return Question(
        "Mornings at a lighthouse are foggy or clear, by a Markov chain. In the long run "
        f"{percent(share)} of them are foggy. A spell is an unbroken run of foggy mornings, with "
        f"a clear one at each end, and the mean spell has {number(length)} foggy mornings.",
        [lasting, starting],
        hints=[
            "Each spell has exactly one last morning. What share of foggy mornings are last ones?",
            "In the long run, as many spells begin as end.",
        ],
        solution=[
            "Each spell has one last morning. The share of foggy mornings that are followed by a "
            f"clear one is then $1 / {number(length)} = {number(lifts)}$.",
            f"Fog stays with probability {number(stays)}, however long it has lasted. It stays "
            f"twice with probability ${number(stays)}^2 = {rounded(stays**2)}$.",
            "Let $a$ be the probability of fog after a clear morning. The traffic each way is "
            f"equal: ${number(1 - share)} a = {number(share)} × {number(lifts)}$. That gives "
            f"$a = {rounded(falls)}$.",
        ],
    )
