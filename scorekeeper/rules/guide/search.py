"""Finds the topics that answer a question."""

from rapidfuzz import process, utils

from scorekeeper.rules.guide.table import Table
from scorekeeper.rules.guide.topics import TOPICS, Topic, write_topic


def look_up(table: Table, question: str) -> list[Topic]:
    titles = {topic: title for topic, (title, _) in TOPICS.items()}
    found = process.extract(question, titles, processor=utils.default_process, limit=3, score_cutoff=80)
    return [write_topic(table, topic) for _, _, topic in found]
