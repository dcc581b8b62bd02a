"""Practice for the chapter on random variables."""

import math

from numpy.random import Generator

from ..questions import Mistake, MultipleChoice, Number, Option, Question, rounded
from ._numbers import decimal, frac, number, percent, pick, raised, shuffled, whole
from ._problem import problem


@problem("The seed tray", "easy", section="Counting successes")
def chilli_seed_tray(rng: Generator) -> Question:
    sown, chance = whole(rng, 6, 12), decimal(rng, 0.55, 0.85)
    failed = whole(rng, 2, 4)
    sprouted = sown - failed
    patterns, each = math.comb(sown, sprouted), chance**sprouted * (1 - chance) ** failed
    answer = patterns * each
    factorials = frac(f"{sown}!", rf"{sprouted}!\, {failed}!")
    mistakes = [
        Mistake(each, "That is one pattern of sprouts and failures. How many are there?"),
        Mistake(
            patterns * chance**sprouted,
            "The other seeds must fail, and each failure has a probability too.",
        ),
        Mistake(
            patterns * chance**failed * (1 - chance) ** sprouted,
            "That is the probability that so many fail. The powers have changed places.",
        ),
    ]
    return Question(
        f"You sow {sown} chilli seeds in a tray. Each sprouts with probability {number(chance)}, "
        f"independently of the others. What is the probability that exactly {sprouted} sprout?",
        [Number(answer, points=2, mistakes=mistakes)],
        hints=["Find the probability of one pattern of sprouts and failures, and count patterns."],
        solution=[
            f"By independence, any one pattern of {sprouted} sprouts and {failed} "
            f"failures has probability ${number(chance)}{raised(sprouted)} × "
            f"{number(1 - chance)}{raised(failed)} = {number(each)}$.",
            "The number of such patterns is "
            rf"$\binom{{{sown}}}{{{sprouted}}} = {factorials} = {patterns}$.",
            "No two of them can both happen, so their probabilities add up to "
            f"${patterns} × {number(each)} = {rounded(answer)}$.",
        ],
    )


@problem("Square canvases", "easy", section="Expectation")
def square_canvases(rng: Generator) -> Question:
    sides = whole(rng, 15, 25, 5), whole(rng, 30, 45, 5), whole(rng, 60, 90, 10)
    small, large = decimal(rng, 0.45, 0.65), decimal(rng, 0.05, 0.2)
    rows = list(zip(sides, [small, 1 - small - large, large], strict=True))
    side, area = sum(x * p for x, p in rows), sum(x**2 * p for x, p in rows)
    first = Number(
        side,
        prompt="What is the expected side, in centimetres?",
        points=1,
        unit="centimetres",
        mistakes=[
            Mistake(sum(sides) / 3, "The sizes are not equally likely. Weight each of them."),
            Mistake(sides[0], "That is the likeliest side. The expectation is an average."),
        ],
    )
    second = Number(
        area,
        prompt="What is the expected area, in square centimetres?",
        points=1,
        unit="square centimetres",
        mistakes=[
            Mistake(side**2, "That squares the mean. Square each side first, and then average."),
            Mistake(sum(x**2 for x in sides) / 3, "Weight each area by its probability."),
        ],
    )
    return Question(
        "An art shop sells square canvases in three sizes. The table gives the distribution of "
        "the side of the next one to be sold.",
        [first, second],
        table=[["Side (cm)", "Probability"], *([x, number(p)] for x, p in rows)],
        hints=["A function of a variable is averaged with the same weights as the variable."],
        solution=[
            r"Weight each side by its probability: $\mathbb{E}[X] = "
            + " + ".join(f"{x} × {number(p)}" for x, p in rows)
            + f" = {rounded(side)}$.",
            r"The areas take the same weights: $\mathbb{E}[X^2] = "
            + " + ".join(f"{x}^2 × {number(p)}" for x, p in rows)
            + f" = {rounded(area)}$. That exceeds the square of the mean by the variance.",
        ],
    )


@problem("Short of sixes", "easy", section="How far can an average stray?")
def short_of_sixes(rng: Generator) -> Question:
    due, short, times = whole(rng, 20, 40, 2), whole(rng, 4, 8), pick(rng, [2, 4, 5])
    rolls, more = 6 * due, 6 * due * (times - 1)
    options = [
        Option(f"By {short} sixes", True, "The new rolls neither repay it nor add to it."),
        Option(
            "By 0 sixes",
            False,
            "That would need the die to make up for its past, and it has no memory.",
        ),
        Option(
            f"By {number(short / times)} sixes",
            False,
            "It is the shortfall in the proportion that shrinks, by being divided by more rolls.",
        ),
        Option(
            f"By {short * times} sixes",
            False,
            "That expects the bad luck to go on. The die is known to be fair.",
        ),
    ]
    return Question(
        f"A die that is known to be fair has shown {due - short} sixes in {rolls} rolls, which is "
        f"{short} short of a sixth. You roll it {more} more times. By how much do you now expect "
        "the number of sixes in all the rolls, old and new, to fall short of a sixth of them?",
        [MultipleChoice(shuffled(rng, options), points=2)],
        hints=["The old rolls are known. What is the expected number of sixes in the new ones?"],
        solution=[
            f"The new rolls are independent of the old, and bring ${more} / 6 = {more // 6}$ sixes "
            f"on average, for an expected total of {due - short + more // 6}.",
            f"A sixth of all the rolls is {due * times}. The expected shortfall is still {short}, "
            "although it is now a smaller proportion of the rolls.",
        ],
    )


@problem("Two polls", "medium", section="How far can an average stray?")
def large_poll_small_poll(rng: Generator) -> Question:
    support, margin = decimal(rng, 0.35, 0.6), decimal(rng, 0.02, 0.04)
    small = whole(rng, 100, 300, 50)
    large = small * pick(rng, [4, 9])
    low, high = percent(support - margin), percent(support + margin)
    event, is_a_miss = pick(
        rng,
        [
            (f"above {high}", True),
            (f"below {low}", True),
            (f"between {low} and {high}", False),
            (f"above {low}", False),
            (f"below {high}", False),
        ],
    )
    errors = [math.sqrt(support * (1 - support) / n) for n in (small, large)]
    options = [
        Option(
            "The smaller poll, since its result varies more",
            is_a_miss,
            "Varying more helps only to reach a range that leaves out the true proportion.",
        ),
        Option(
            "The larger poll, since its result varies less",
            not is_a_miss,
            "Varying less helps only to stay in a range that holds the true proportion.",
        ),
        Option(
            "Neither, since both draw on the same voters",
            False,
            "The two results have the same mean, but different standard errors.",
        ),
        Option(
            "It depends on how many voters the city has",
            False,
            "With independent draws, the standard error depends only on the proportion and the "
            "size of the sample.",
        ),
    ]
    return Question(
        f"In a city, {percent(support)} of the voters want a new tram line. One poll asks {small} "
        f"voters and another asks {large:,}. Each voter is drawn at random, independently of the "
        "others, and answers truthfully. Which poll is more likely to find a proportion in favour "
        f"that is {event}?",
        [MultipleChoice(shuffled(rng, options), points=3)],
        hints=["Sketch the distributions of the two results, and shade the range in question."],
        solution=[
            f"Both results are nearly normal, with mean {number(support)}. Their standard errors, "
            rf"$\sqrt{{\theta(1 - \theta) / n}}$, are {rounded(errors[0])} for the smaller poll "
            f"and {rounded(errors[1])} for the larger.",
            "The range leaves out the mean. The smaller poll strays that far more often."
            if is_a_miss
            else "The range holds the mean. The larger poll strays out of it less often.",
        ],
    )


@problem("The line is engaged", "medium", section="Waiting, and rare events")
def line_is_engaged(rng: Generator) -> Question:
    chance, call, failed = decimal(rng, 0.12, 0.42), whole(rng, 3, 7), whole(rng, 2, 8)
    exactly, total = (1 - chance) ** (call - 1) * chance, failed + 1 / chance
    first = Number(
        exactly,
        prompt=f"What is the probability that you first get through on call number {call}?",
        points=1,
        mistakes=[
            Mistake(exactly * (1 - chance), "That has one failure too many."),
            Mistake(exactly * call, "That lets the success come anywhere. It must come last."),
            Mistake(exactly / chance, "Those are the failures. The last call must also succeed."),
        ],
    )
    second = Number(
        total,
        prompt=f"On another day, your first {failed} calls fail. Given that, what is the expected "
        "number of calls that you make in all, counting those and the one that gets through?",
        points=2,
        unit="calls",
        mistakes=[
            Mistake(1 / chance, "That many are still to come. Add the calls already made."),
            Mistake(total - 1, "Count the call that gets through as well."),
        ],
    )
    return Question(
        "You ring a ticket office again and again until you get through. Each call gets through "
        f"with probability {number(chance)}, independently of the others.",
        [first, second],
        hints=["The number of calls is geometric.", "Do the failures change what is to come?"],
        solution=[
            f"You need {call - 1} failures and then a success, which has probability "
            f"${number(1 - chance)}{raised(call - 1)} × {number(chance)} = {rounded(exactly)}$.",
            "After any number of failures you are back where you started, with "
            rf"$1 / \theta$ more calls to expect. In all that is ${failed} + 1 / {number(chance)} "
            f"= {rounded(total)}$.",
        ],
    )


@problem("The level crossing", "medium", section="Conditional expectation")
def level_crossing(rng: Generator) -> Question:
    shut, clear, delay = decimal(rng, 0.15, 0.35), whole(rng, 12, 24), whole(rng, 7, 13)
    steady, unsteady = decimal(rng, 1.5, 2.5, 0.5), decimal(rng, 3, 5, 0.5)
    mean = clear + shut * delay
    within, between = (1 - shut) * steady**2 + shut * unsteady**2, shut * (1 - shut) * delay**2
    first = Number(
        mean,
        prompt="What is the mean time over all days, in minutes?",
        points=1,
        unit="minutes",
        mistakes=[
            Mistake(clear + delay / 2, "The two kinds of day are not equally common."),
            Mistake(clear + (1 - shut) * delay, "The two weights have changed places."),
        ],
    )
    second = Number(
        within + between,
        prompt="What is the variance of the time over all days?",
        points=2,
        mistakes=[
            Mistake(within, "That is the variance within the kinds of day. Add that between them."),
            Mistake(between, "That is the variance between the kinds of day. Add that within."),
            Mistake(math.sqrt(within + between), "That is the standard deviation."),
        ],
    )
    return Question(
        f"On {percent(shut)} of days, a cyclist finds the level crossing on her way to work shut. "
        "The table gives the mean and the standard deviation of her journey's time, in minutes, "
        "on each kind of day.",
        [first, second],
        table=[
            ["Crossing", "Mean", "Standard deviation"],
            ["Open", clear, number(steady)],
            ["Shut", clear + delay, number(unsteady)],
        ],
        hints=["The whole variance is that within the kinds of day plus that between them."],
        solution=[
            f"By the law of total expectation, the mean is ${number(1 - shut)} × {clear} + "
            f"{number(shut)} × {clear + delay} = {rounded(mean)}$.",
            f"The variances within average to ${number(1 - shut)} × {number(steady)}^2 + "
            f"{number(shut)} × {number(unsteady)}^2 = {number(within)}$.",
            f"The conditional mean is {clear} plus {delay} times the indicator of a shut crossing, "
            f"and has the variance ${delay}^2 × {number(shut)} × {number(1 - shut)} = "
            f"{number(between)}$.",
            f"By the law of total variance, the whole is ${number(within)} + {number(between)} = "
            f"{rounded(within + between)}$.",
        ],
    )


@problem("Wind and sun", "medium", section="Variables that move together")
def wind_and_sun(rng: Generator) -> Question:
    wind, sun = whole(rng, 20, 48), whole(rng, 12, 30)
    rho = decimal(rng, -0.7, -0.25, 0.05)
    covariance, apart = rho * wind * sun, wind**2 + sun**2
    variance = apart + 2 * covariance
    answer = math.sqrt(variance)
    mistakes = [
        Mistake(
            wind + sun, "Standard deviations add only if the correlation is 1. Work with variances."
        ),
        Mistake(
            math.sqrt(apart),
            "That would be right if the two were uncorrelated. Bring in their covariance.",
        ),
        Mistake(math.sqrt(apart + covariance), "The covariance counts twice in the variance."),
        Mistake(variance, "That is the variance. Take its square root."),
    ]
    return Question(
        "An island gets its power from wind and sun. A day's wind energy has a standard "
        f"deviation of {wind} MWh, and its solar energy one of {sun} MWh. Windy days tend to "
        f"be dull, so the correlation between the two is {number(rho)}. What is the standard "
        "deviation of a day's total, in MWh?",
        [Number(answer, points=3, unit="MWh", mistakes=mistakes)],
        hints=[
            "The correlation is the covariance divided by both standard deviations.",
            r"Use $\operatorname{Var}(X + Y) = "
            r"\operatorname{Var}(X) + \operatorname{Var}(Y) + 2 \operatorname{Cov}(X, Y)$.",
        ],
        solution=[
            "The covariance is the correlation times both standard deviations: "
            f"${number(rho)} × {wind} × {sun} = {number(covariance)}$.",
            "The total has the variance "
            f"${wind}^2 + {sun}^2 - 2 × {number(-covariance)} = {number(variance)}$. The "
            "covariance lowers it, because one source tends to be up when the other is down.",
            rf"The standard deviation is $\sqrt{{{number(variance)}}} = {rounded(answer)}$ MWh.",
        ],
    )


@problem("Pooling the milk", "medium", section="Expectation")
def pooled_milk(rng: Generator) -> Question:
    size, pools = whole(rng, 5, 10), whole(rng, 20, 60, 5)
    rate = decimal(rng, 0.03, 0.08, 0.005)
    cows, clean = size * pools, (1 - rate) ** size
    answer = pools + cows * (1 - clean)
    mistakes = [
        Mistake(cows * (1 - clean), "You left out the tests of the mixtures."),
        Mistake(
            pools + cows * size * rate,
            "Adding the cows' probabilities counts a group twice if two of its cows are "
            "infected. Start from the probability that none is.",
        ),
        Mistake(pools + cows * rate, "The healthy cows in a positive group are tested again too."),
        Mistake(
            pools * clean + cows * (1 - clean),
            "A positive group has also used up one test on its mixture.",
        ),
    ]
    return Question(
        f"A vet has a milk sample from each of {cows} cows. Each cow is infected with probability "
        f"{number(rate)}, independently of the others. To save tests, the vet splits the samples "
        f"into groups of {size} and tests a mixture of each group, which is positive exactly when "
        "the group has an infected cow. Every sample in a positive group is then tested on its "
        "own. What is the expected number of tests in all?",
        [Number(answer, points=4, unit="tests", mistakes=mistakes)],
        hints=[
            "Take one group. How many tests can it need, and with what probabilities?",
            "A mixture is negative only if every cow in the group is healthy.",
        ],
        solution=[
            f"A mixture is negative if all {size} cows are healthy, so it is positive with "
            f"probability $1 - {number(1 - rate)}{raised(size)} = {number(1 - clean)}$.",
            f"A group needs one test, plus {size} times the indicator of a positive "
            "mixture. An indicator's mean is its probability, so the group needs "
            f"$1 + {size} × {number(1 - clean)} = {number(answer / pools)}$ tests on average.",
            f"Expectations add, and there are {pools} groups: "
            f"${pools} × {number(answer / pools)} = {rounded(answer)}$ tests.",
        ],
    )


@problem("Changing the paper", "hard", section="Expectation")
def changing_the_paper(rng: Generator) -> Question:
    counts = whole(rng, 6, 14), whole(rng, 3, 9), whole(rng, 2, 6)
    jobs = sum(counts)
    unlike = sum(count * (jobs - count) for count in counts)
    differ, answer = unlike / (jobs * (jobs - 1)), unlike / jobs
    mistakes = [
        Mistake(
            (jobs - 1) * unlike / jobs**2,
            "Neighbouring jobs are not independent: the second is one of those that remain.",
        ),
        Mistake(differ, "That is the probability of a change at one place. Add up the places."),
        Mistake(answer / 2, "Two kinds of paper can follow each other in either order."),
    ]
    return Question(
        f"A print shop has {counts[0]} jobs that need plain paper, {counts[1]} that need glossy "
        f"and {counts[2]} that need card. It does them in a completely random order, and must "
        "change the paper whenever a job needs a different kind from the job before. Loading the "
        "first job's paper does not count. What is the expected number of changes?",
        [Number(answer, points=4, unit="changes", mistakes=mistakes)],
        hints=[
            "You do not need the distribution of the number of changes. What is it a sum of?",
            "Any two neighbouring jobs are a random pair of the jobs.",
        ],
        solution=[
            f"Give each of the {jobs - 1} gaps between jobs an indicator of a change. The "
            "indicators are dependent, but their expectations still add.",
            f"The jobs before and after a gap are equally likely to be any of ${jobs} × {jobs - 1} "
            f"= {jobs * (jobs - 1)}$ ordered pairs. Those that differ in paper number $"
            + " + ".join(f"{count} × {jobs - count}" for count in counts)
            + f" = {unlike}$.",
            f"The expected number of changes is ${jobs - 1} × {frac(unlike, jobs * (jobs - 1))} = "
            f"{rounded(answer)}$.",
        ],
    )


@problem("How full is your flight?", "hard", section="Variance")
def how_full_is_your_flight(rng: Generator) -> Question:
    mean, std = whole(rng, 60, 110), whole(rng, 25, 45)
    square = std**2 + mean**2
    answer = square / mean
    mistakes = [
        Mistake(mean, "That picks a flight at random. A full flight has more passes to pick."),
        Mistake(mean + std, "Weight each flight by its passengers, and see which sum appears."),
        Mistake(square, r"That is $\mathbb{E}[X^2]$. The weights must add up to 1."),
    ]
    return Question(
        f"The number of passengers on a randomly chosen flight of an airline has mean {mean} and "
        f"standard deviation {std}. For a survey, the airline instead picks at random one of the "
        "boarding passes used on all those flights. What is the expected number of passengers on "
        "the flight that the pass was for, counting its holder?",
        [Number(answer, points=4, unit="passengers", mistakes=mistakes)],
        hints=[
            "How much likelier is the pass to come from a flight that is twice as full?",
            r"The mean and the variance together give $\mathbb{E}[X^2]$.",
        ],
        solution=[
            "Let $p(x)$ be the proportion of flights with $x$ passengers. Each has $x$ passes, "
            r"which gives such flights a proportion $x\, p(x) / \mu$ of all the passes.",
            r"Averaging $x$ with those weights gives $\mathbb{E}[X^2] / \mu$. By the second form "
            rf"of the variance, $\mathbb{{E}}[X^2] = {std}^2 + {mean}^2 = {square:,}$.",
            f"The expected number is ${square:,} / {mean} = {rounded(answer)}$. Passengers find "
            "flights fuller than the airline does, and both are right.",
        ],
    )
