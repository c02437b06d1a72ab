"""An invented wire of twelve days, with something for each part of the Network screen."""

from itertools import product

CIRCLES = {
    "copper": ["Belmarck Holdings", "Corvale Shipping", "Tarn Mining", "Kelland Steel"],
    "timber": ["Arle Paper", "Dunmore Mills", "Fenwick Forestry", "Galt Lumber"],
    "wheat": ["Halden Grain", "Iverson Foods", "Jessop Bakeries", "Lorne Farms"],
    "diesel": ["Norcott Energy", "Orwin Petroleum", "Pelham Refining", "Quarle Gas"],
}
SMALL_CIRCLE = ["Radley Textiles", "Selwyn Weavers", "Thorne Fabrics"]
LATE_PAIR = ["Ulmer Airlines", "Varley Aviation"]
EARLY_PAIRS = {
    "tariff": ["United States", "Norway"],
    "budget": ["Helen Marsh", "Westbrook Council"],
    "strike": ["Peter Marsh", "Yardley Motors"],
    "ferry": ["US Ferries Inc", "Zeller Marine"],
}
LOOK_ALIKES = ["Ashby Breweries Ltd", "Brandt Distillers Ltd"]
BREWING = [
    f"{verb} beer and barley {noun}"
    for verb, noun in zip(
        ["raised", "cut", "doubled", "halted", "resumed", "delayed", "checked", "insured"],
        ["prices", "output", "exports", "imports", "sales", "orders", "stocks", "cargoes"],
        strict=True,
    )
]
DEEDS = [
    "discussed {} prices at a long meeting",
    "expect {} demand to stay firm this spring",
    "blamed poor weather for late {} deliveries",
    "will publish their {} forecasts next week",
    "hired advisers to study the {} market",
    "warned customers about higher {} costs",
    "disagreed over the new {} rules",
    "reviewed last year's {} contracts",
]
SKIES = ["Rain fell on", "Fog covered", "Frost damaged", "Hail struck", "Sunshine dried"]
PLACES = ["orchards", "meadows", "roads", "rooftops", "gardens", "hills", "beaches", "valleys"]


def story(desk, day, hour, body):
    time = f"2031-05-{day:02}T{hour:02}:00:00Z"
    return {"id": f"{time} {body}", "desk": desk, "published": time, "body": body}


def about(names, subject, number):
    joint = ", and" if len(names) > 2 else " and"
    return f"{', '.join(names[:-1])}{joint} {names[-1]} {DEEDS[number].format(subject)}."


def analysts_wire(desk):
    told = [(1, 1, f"{sky} the {place}.") for sky, place in product(SKIES, PLACES)]
    for subject, names in (CIRCLES | EARLY_PAIRS).items():
        days = [1, 1, 2, 2, 3, 9] if subject in CIRCLES else [2, 2, 2, 3]
        told += [(day, 8 + n, about(names, subject, n)) for n, day in enumerate(days)]
    for name in LOOK_ALIKES:
        told += [(8, 8 + n, f"{name} {deed}.") for n, deed in enumerate(BREWING)]
    told += [(9, 8 + n, about(SMALL_CIRCLE, "wool", n)) for n in range(4)]
    told += [(12, 8 + n, about(LATE_PAIR, "runway", n)) for n in range(4)]
    return [story(desk, *one) for one in sorted(told)]
