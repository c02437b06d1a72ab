"""The nouns that tell what is bought, and who stands behind an act. All are in lower case."""

from wirelens.models.text.name_words import COMPANY_FORMS


def both_numbers(text: str) -> frozenset[str]:
    """Each noun with its plural."""
    nouns = text.split()
    plurals = (
        f"{noun[:-1]}ies"
        if noun[-1] == "y" and noun[-2] not in "aeou"
        else noun + ("es" if noun.endswith(("s", "ch", "sh")) else "s")
        for noun in nouns
    )
    return frozenset((*nouns, *plurals))


PARTS = both_numbers(
    """% all asset block capital common control equity equivalent half holding interest majority
    most ownership part pct percent portion position preferred remainder rest share shareholding
    shr stake stock total"""
)
"""So much of a firm."""
WHOLES = frozenset("all control remainder rest outstanding remaining".split())
UNITS = both_numbers("affiliate arm branch business division operation subsidiary unit")
ASSETS = UNITS | both_numbers(
    """agency airline app asset bank brand broker brokerage builder building carrier center centre
    chain club company concern dealership developer distributor facility factory field firm
    franchise group home hospital hotel insurer land lease lender line magazine maker manufacturer
    mill mine network newspaper office operator outlet pipeline plant portfolio producer property
    provider publisher refinery reserve restaurant retailer rival site startup station store
    supermarket supplier system team terminal thrift utility venture well"""
)
"""What is bought as a going concern."""
SITES = both_numbers(
    "branch factory field hospital hotel mill mine pipeline plant property refinery store"
)
"""A name before one of these may be only where it stands."""
GOODS = both_numbers(
    """ad aircraft arm barrel bill bond car certificate cocoa coffee contract copper corn crude
    currency debenture debt dlr dollar equipment eurobond fuel future grain jet mark missile note
    oil paper plane receivable rice right security soybean sugar time tonne warrant weapon wheat
    yen"""
) - {"arm", "oil", "securities", "paper"}
"""What is traded, and not taken over."""
BIDS = both_numbers("approach bid offer proposal tender")
PURCHASES = both_numbers("acquisition buy buy-out buyout purchase takeover take-over")
SALES = both_numbers("disposal divestiture divestment sale")
MERGERS = both_numbers("amalgamation combination merger tie-up")
PACTS = both_numbers("accord agreement contract deal intent letter pact transaction")
TALKS = both_numbers("discussion negotiation talk")
DEAL_WORDS = frozenset(
    {*BIDS, *PURCHASES, *SALES, *MERGERS, *PACTS, *TALKS, *UNITS}
    | both_numbers("bankruptcy lawsuit plan share stake stock suit")
    | {"assets", "cash", "hostile", "proposed", "unsolicited"}
)
FIRMS = COMPANY_FORMS | frozenset(
    """airlines airways bancorp bank brothers energy group holdings industries international mining
    motors partners petroleum resources steel systems technologies""".split()
)
"""A name that ends in one of these is a firm's."""
ORGANS = frozenset("board boards directors holders management shareholders stockholders".split())
"""They act for their firm."""
SELVES = both_numbers(
    "agency airline bank carrier company concern corporation firm group partnership"
)
"""What a story calls the firm that it has just named."""
CROWDS = both_numbers(
    "couple dozen group handful hundred majority member number part score series slew ten thousand"
)
"""They only count what follows: "hundreds of farmers"."""
MOUTHPIECES = both_numbers("official spokesman spokesperson spokeswoman statement")
BUYERS = SELVES | both_numbers("consortium fund government investor management")
"""Without a name, only such a one buys a firm."""
UNNAMED_SOURCES = both_numbers(
    """analyst banker daily dealer diplomat insider journal magazine media newspaper paper people
    person press radio report rumor rumour source speculation trader tv"""
)
"""What they say of others is a claim."""
ARMS = both_numbers(
    """aircraft airstrike army artillery attacker bomb bomber drone fighter force guerilla guerrilla
    gunboat gunman gunmen helicopter jet marine militant militia militiamen military missile navy
    plane rebel rocket sniper soldier tank terrorist troop warplane warship"""
)
"""With none of these in the sentence, an attack or a fight may be one of words."""
POSTS = both_numbers(
    """adviser ambassador ceo chair chairman chairwoman chief coach commissioner director editor
    envoy executive governor head justice leader manager mate minister nominee officer president
    secretary successor treasurer"""
)
_OTHER_PEOPLE = both_numbers(
    """activist administration agency authority bank board campaign candidate child children citizen
    civilian committee company council court critic demonstrator detainee diplomat dissident
    employee family farmer government group hostage inmate journalist judge lawmaker man member men
    movement national official opposition panel party peacekeeper people person police prisoner
    protester refugee regulator resident ruler senator student suspect teenager union victim
    villager woman women worker youth"""
)
PEOPLE = ARMS | POSTS | _OTHER_PEOPLE
