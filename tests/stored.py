"""Reaches a real server's database directly, to see what was truly stored."""

import sqlite3
from contextlib import closing

import psycopg


def connect(server):
    if url := server.env.get("DATABASE_URL"):
        return closing(psycopg.connect(url, autocommit=True))
    return closing(sqlite3.connect(server.data_dir / "bowling.sqlite3", timeout=60, isolation_level=None))


def sql(server, statement):
    with connect(server) as database:
        cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else []


def column(server, statement):
    return [row[0] for row in sql(server, statement)]


def pins(server):
    return column(server, "SELECT pins FROM leagues_roll ORDER BY game_id, frame, ball")
