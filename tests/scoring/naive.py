"""A second scorer, and a maker of games. Neither shares code with the engine."""

STRIKE_AT = {"standard": 10, "no-tap-9": 9, "no-tap-8": 8, "current-frame": 10}


def running_totals(rolls, scoring="standard"):
    """The ten running totals, or None unless `rolls` are exactly one legal game."""
    rolls, strike_at = list(rolls), STRIKE_AT[scoring]
    racks = []
    while rolls:
        first = rolls.pop(0)
        racks.append([first] if first >= strike_at or not rolls else [first, rolls.pop(0)])
    if len(racks) < 10 or any(min(rack) < 0 or sum(rack) > 10 for rack in racks):
        return None
    racks = [[10] if rack[0] >= strike_at else rack for rack in racks]
    tenth, fill_balls = racks[9], sum(map(len, racks[10:]))
    earned = 3 - len(tenth) if sum(tenth) == 10 and scoring != "current-frame" else 0
    if fill_balls != earned or (len(tenth) == 1 and tenth != [10]):
        return None
    totals, total = [], 0
    for index, rack in enumerate(racks[:10]):
        if sum(rack) < 10:
            total += sum(rack)
        elif scoring == "current-frame":
            total += 30 if rack == [10] else 10 + rack[0]
        else:
            total += sum([pins for later in racks[index:] for pins in later][:3])
        totals.append(total)
    return totals


def random_frames(random, scoring="standard"):
    """A legal game as ten lists of pins, with about as many marks as a league bowler makes."""

    def rack():
        first = random.choice([10, 10, 10, 9, 9, 8, 7, random.randint(0, 10)])
        if first >= STRIKE_AT[scoring]:
            return [first]
        return [first, random.choice([10 - first, random.randint(0, 10 - first)])]

    frames = [rack() for _ in range(10)]
    if scoring != "current-frame" and (len(frames[9]) == 1 or sum(frames[9]) == 10):
        frames[9] = (frames[9] + rack() + rack())[:3]
    return frames


def flat(frames):
    return [pins for frame in frames for pins in frame]
