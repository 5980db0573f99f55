"""Made-up matches, written as the files that training reads."""

import numpy as np

from tests.support.samples import frame

SPELL_S = 20


def spells(seed, count, hz):
    """Home attacks in spells. Every other one ends in a shot, and the rest in losing the ball."""
    dice = np.random.default_rng(seed)
    for spell in range(count):
        shoots, y = spell % 2 == 0, dice.uniform(-10, 10)
        for step in range(SPELL_S * hz):
            elapsed = step / hz
            one = frame(spell * SPELL_S + elapsed, min(elapsed, 15) * (2.4 if shoots else 0.8), y)
            if shoots and elapsed > 15:
                flown = min(elapsed - 15, 1)
                one["ball"] = {"x": 36 + 17 * flown, "y": y * (1 - flown)}
            yield one | {
                "possession": "home" if elapsed <= 15 else "away",
                "shot": shoots and elapsed == 15,
            }


def write_snapshots(folder, splits):
    import pandas as pd

    folder.mkdir()
    pd.DataFrame({"match": range(len(splits)), "split": splits}).to_csv(folder / "index.csv")
    for number in range(len(splits)):
        rows = []
        for one in spells(number, 6, hz=1):
            row = {
                "period": 1,
                "time_s": one["seconds"],
                "team": one["possession"],
                "restart": "open",
            }
            row |= {"action": "shot" if one["shot"] else "pass", "home_attacks_right": True}
            row |= {f"ball_{axis}": one["ball"][axis] for axis in "xy"}
            for side in ("home", "away"):
                team = [player for player in one["players"] if player["team"] == side]
                row |= {f"{side}_{axis}": [float(player[axis]) for player in team] for axis in "xy"}
                row |= {f"{side}_number": range(len(team)), f"{side}_seen": [True] * len(team)}
                row[f"{side}_keeper"] = int(side == "home")
            rows.append(row)
        pd.DataFrame(rows).map(lambda v: list(v) if isinstance(v, range) else v).to_parquet(
            folder / f"{number}.parquet"
        )
    return folder


def write_metrica(folder, name, seed):
    """Metrica's CSV tracking, at 25 Hz. Gives the match's lines for a TOML list."""

    def cells(point):
        return f"{point['x'] / 105 + 0.5:.4f},{0.5 - point['y'] / 68:.4f}"

    frames = list(spells(seed, 4, hz=25))
    for side in ("home", "away"):
        teams = [[player for player in one["players"] if player["team"] == side] for one in frames]
        numbers = range(1, len(teams[0]) + 1)
        lines = [
            ",,," + "".join(f"{side.title()},," for _ in numbers) + ",",
            ",,," + "".join(f"{number},," for number in numbers) + ",",
            "Period,Frame,Time [s]," + "".join(f"Player{number},," for number in numbers) + "Ball,",
        ]
        lines += [
            f"1,{index},{index / 25}," + ",".join(map(cells, [*team, one["ball"]]))
            for index, (one, team) in enumerate(zip(frames, teams, strict=True), start=1)
        ]
        (folder / f"{name}-{side}.csv").write_text("\n".join(lines) + "\n")
    files = f'home_data = "{name}-home.csv", away_data = "{name}-away.csv"'
    return f'[[match]]\ntracking = {{ loader = "metrica.load_tracking_csv", {files} }}\n'
