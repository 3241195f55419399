"""The house edge and the strategy chart of a game."""

from holecard.advice.chart import chart_of
from holecard.advice.deals import Deal, dealer_blackjack, deals_of, house_edge_percent
from holecard.advice.questions import ACE, TEN, Game
from holecard_protocol.odds import Odds, OfferOdds


def odds_of(game: Game) -> Odds:
    deals = list(deals_of(game))
    upcards = (ACE, TEN) if game.surrender == "early" else (ACE,)
    return Odds(
        house_edge_percent=house_edge_percent(deals),
        chart=chart_of(game, deals),
        offers=[_offer_odds(game, deal) for deal in deals if deal.upcard in upcards],
    )


def _offer_odds(game: Game, deal: Deal) -> OfferOdds:
    declined = "surrender" if game.surrender == "early" else None
    play_on = max(net for action, net in deal.values.items() if action != declined)
    insurance = 3 * dealer_blackjack(game, ACE, deal.hand) - 1 if deal.upcard == ACE else 0
    return OfferOdds(
        upcard=deal.upcard,
        hand=list(deal.hand),
        play_on=round(play_on, 8),
        insurance=round(insurance, 8),
    )
