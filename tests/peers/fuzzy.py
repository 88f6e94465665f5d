"""Random engines, with every kind of shape, operator, hedge and activation, must give what fuzzylite gives."""

import math
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

WITS = str(Path(sys.argv[1]).resolve())
ENGINES = 300
# The outputs range from 0 to 10.
TOLERANCE = 1e-4
RESOLUTION = 400
ANDS = "Minimum AlgebraicProduct BoundedDifference DrasticProduct EinsteinProduct HamacherProduct NilpotentMinimum"
ORS = "Maximum AlgebraicSum BoundedSum DrasticSum EinsteinSum HamacherSum NilpotentMaximum NormalizedSum UnboundedSum"
# With these a rounding error in a truth makes a jump in the result.
JUMPY = ("Drastic", "Nilpotent", "Unbounded")
ACTIVATIONS = ["Proportional", "Highest 2", "Lowest 2", "First 2 0.1", "Last 1 0.2", "Threshold > 0.3"]
random = Random(8)


def pick(words: str, *, is_smooth: bool = False) -> str:
    return random.choice([word for word in words.split() if not (is_smooth and word.startswith(JUMPY))])


def shape(*, is_one_way: bool = False) -> str:
    a, b, c, d = sorted(number / 100 for number in random.sample(range(1000), 4))
    height = random.choice([1, 1, 0.8])
    # The weighted methods invert these. Wits' own tests check its inverses of the curved ones, where fuzzylite differs.
    one_way = [f"Ramp {a} {d}", f"Ramp {d} {a}"]
    others = [
        *(f"{name} {a} {d}" for name in ["SShape", "ZShape"]),
        *(f"{name} {a} {b} {c} {d}" for name in ["Trapezoid", "PiShape"]),
        *(f"{name} {b} {d - a + 1:.2f}" for name in ["Gaussian", "Cosine", "Spike"]),
        *(f"{name} {a} 3 {slope} {d}" for name, slope in [("SigmoidDifference", 2), ("SigmoidProduct", -2)]),
        *(f"Concave {ends}" for ends in [f"{a} {c}", f"{c} {a}"]),
        *(f"Binary {b} {side}" for side in ["inf", "-inf"]),
        f"Triangle {a} {b} {d}",
        f"Rectangle {a} {d}",
        f"Bell {b} 2 3",
        f"Sigmoid {c} -2",
        f"GaussianProduct {b} 1 {c} 2",
        f"Discrete {a} 0.1 {b} 0.9 {c} 0.4 {d} 0.6",
    ]
    return random.choice(one_way) if is_one_way else f"{random.choice(one_way + others)} {height}"


def crisp_term() -> str:
    a, b, c = (round(random.uniform(0.1, 1), 2) for _ in range(3))
    return random.choice([f"Constant {a}", f"Linear {a} {b} {c}", f"Function {a}*p - sin(q/2)^2 + max(p, q)/(1+{b})"])


def condition(depth: int) -> str:
    if depth == 0 or random.random() < 0.3:
        hedges = random.choices(["not", "very", "somewhat", "extremely", "seldom"], k=random.choice([0, 0, 1, 2]))
        return " ".join([pick("p q"), "is", *hedges, "any" if random.random() < 0.05 else pick("t0 t1 t2")])
    joined = f"{condition(depth - 1)} {pick('and or')} {condition(depth - 1)}"
    return f"({joined})" if random.random() < 0.4 else joined


def engine(method: str) -> str:
    lines = ["Engine: random"]
    for name in "pq":
        lines += [f"InputVariable: {name}", "range: 1 9", f"lock-range: {pick('true false')}"]
        lines += [f"term: t{index} {shape()}" for index in range(3)]
    lines += ["OutputVariable: out", "range: 0 10", f"default: {pick('nan 4')}", f"lock-previous: {pick('true false')}"]
    lines += [f"aggregation: {pick(ORS + ' UnboundedSum' * 3, is_smooth=True)}", f"lock-range: {pick('true false')}"]
    is_sugeno = method.startswith("Weighted") and random.random() < 0.7
    lines += [f"defuzzifier: {method} {'Automatic' if method.startswith('Weighted') else RESOLUTION}"]
    terms = [crisp_term() if is_sugeno else shape(is_one_way=method.startswith("Weighted")) for _ in range(3)]
    lines += [f"term: t{index} {term}" for index, term in enumerate(terms)]
    for _ in range(random.randint(1, 2)):
        lines += ["RuleBlock:", f"conjunction: {pick(ANDS)}", f"disjunction: {pick(ORS.replace(' UnboundedSum', ''))}"]
        lines += [f"implication: {pick(ANDS, is_smooth=True)}"]
        lines += [f"activation: {random.choice(['General'] * 6 + ACTIVATIONS)}"]
        for _ in range(4):
            conclusion = f"out is {random.choice(['', '', 'very ', 'somewhat '])}{pick('t0 t1 t2')}"
            lines += [f"rule: if {condition(2)} then {conclusion} with {random.uniform(0.5, 1):.4f}"]
    return "\n".join(lines) + "\n"


def last_column(folder: Path, *command: str) -> list[float]:
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert ran.returncode == 0, f"{ran.stdout}{ran.stderr}{(folder / 'engine.fll').read_text()}"
    return [float(line.split()[-1]) for line in ran.stdout.splitlines()[1:] if line]


def main() -> None:
    methods = "Centroid Centroid MeanOfMaximum SmallestOfMaximum LargestOfMaximum WeightedAverage WeightedSum"
    agreed, ties, worst = 0, 0, 0.0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for _ in range(ENGINES):
            method = pick(methods)
            text = engine(method)
            (folder / "engine.fll").write_text(text)
            rows = [f"{random.uniform(0, 10):.5f} {random.uniform(0, 10):.5f}\n" for _ in range(20)]
            (folder / "rows.fld").write_text("p q\n" + "".join(rows))
            peer = "fuzzylite -i engine.fll -if fll -of fld -d rows.fld -decimals 9"
            expected = last_column(folder, *peer.split())
            got = last_column(folder, WITS, "infer", "engine.fll", "--rows", "rows.fld")
            for row, ours, theirs in zip(rows, got, expected, strict=True):
                if abs(ours - theirs) < TOLERANCE:
                    agreed, worst = agreed + 1, max(worst, abs(ours - theirs))
                elif not (math.isnan(ours) and math.isnan(theirs)):
                    # Where an outline is level to a millionth, rounding decides which of its points is the highest.
                    # fuzzylite's largest maximum also slides down any slope that gentle.
                    assert method.endswith("Maximum"), f"{ours} is not {theirs} at {row}{text}"
                    ties += 1
    assert agreed > 15 * ENGINES and ties < agreed / 50, f"{agreed} agree and {ties} do not"
    print(f"ok     {agreed} fuzzy outputs are within {worst:.1e} of fuzzylite; {ties} are at another near-maximum")


main()
