"""Logs of simulated games, by players who share no code with the fit."""

import csv
import random
from pathlib import Path

import equilibrium as eq

FIFTHS = (-1.28, -0.52, 0, 0.52, 1.28)  # the middles of a normal distribution's


def simulated(model, words, count, allowed=6, seed=0):
    """Each game with its guesses and its outcome. Each guess is drawn from a board's chances."""
    draw = random.Random(seed)
    grades = [model._replace(recall=model.recall + model.skill * fifth) for fifth in FIFTHS]
    players = [eq.People(words, model=grade) for grade in grades]
    games = []
    for number in range(count):
        word = draw.choice(words)
        guesses = ""
        while not set(word) <= set(guesses) and len(set(guesses) - set(word)) < allowed:
            chances = players[number % 5].chances(eq.Board.of(word, guesses))
            guesses += draw.choices(list(chances), list(chances.values()))[0]
        won = set(word) <= set(guesses)
        player = f"player {number % 25}"
        games.append(
            {
                "player": player,
                "word": word,
                "guesses": guesses,
                "misses_allowed": allowed,
                "won": won,
            }
        )
    return games


def write(games, columns, file="games.csv"):
    with Path(file).open("w", newline="") as stream:
        writer = csv.DictWriter(stream, columns.split(), extrasaction="ignore")
        writer.writeheader()
        writer.writerows(games)
    return file
