"""What debug mode and the deck editor show of Daters."""

from functools import cache

from lantable_client.games.daters import cards
from lantable_client.ui.nodes import Picture
from lantable_client.ui.widgets.pictures import image_picture
from lantable_rules.games.daters.cards import FACES
from lantable_rules.games.daters.roles import Role, Sign


@cache
def pictures() -> dict[str, Picture]:
    found = {}
    for card in FACES:
        kind, polarity = card.kind.name.lower(), card.polarity.name.lower()
        found[f"{kind}/{polarity}"] = cards.icon(card)
        found[kind] = image_picture(cards.card_art(card), cropped=True)
        found[f"/{polarity}"] = image_picture(cards.polarity_art(card.polarity))
    for role in Role:
        found[role.name.lower()] = image_picture(cards.role_art(role))
    for sign in Sign:
        found[sign.name.lower()] = image_picture(cards.sign_art(sign))
    return found
