"""The house edge and the strategy chart of a game."""

from holecard.advice.chart import chart_of
from holecard.advice.deals import deals_of, house_edge_percent
from holecard.advice.questions import Game
from holecard_protocol.odds import Odds


def odds_of(game: Game) -> Odds:
    deals = list(deals_of(game))
    return Odds(house_edge_percent=house_edge_percent(deals), chart=chart_of(game, deals))
