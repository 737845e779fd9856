"""The pictures that the bot posts, as PNG, each with its alt text. Safe to call from threads."""

from bot.chat.pictures.fairness import describe_fairness, fairness_chart
from bot.chat.pictures.map import argument_map, describe_map
from bot.chat.pictures.motion import describe_motion_map, motion_map

__all__ = [
    "argument_map",
    "describe_fairness",
    "describe_map",
    "describe_motion_map",
    "fairness_chart",
    "motion_map",
]
