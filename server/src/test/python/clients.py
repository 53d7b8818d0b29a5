"""Drives PyMySQL and SQLAlchemy against the server on the loopback port that the argument names."""

import datetime
import decimal
import sys
import unittest

import pymysql
import pymysql.cursors
import sqlalchemy

PORT = int(sys.argv.pop())
ROW = (1, "it's \\ \n \U0001F600", decimal.Decimal("-1.50"), datetime.date(2025, 3, 1),
       datetime.datetime(2025, 3, 1, 1, 2, 3, 400), 0.25, None)


def connect(**options):
    return pymysql.connect(host="127.0.0.1", port=PORT, user="root", **options)


def setUpModule():
    with connect() as connection, connection.cursor() as cursor:
        cursor.execute("CREATE DATABASE py")
        connection.select_db("py")
        cursor.execute("""
            CREATE TABLE t (k INT NOT NULL COMMENT 'the key', s VARCHAR(40), n DECIMAL(9,2), d DATE, m DATETIME(6),
                            f DOUBLE, x STRING)
            DUPLICATE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 2""")
        cursor.execute("CREATE VIEW v AS SELECT k FROM t")
        cursor.executemany("INSERT INTO t VALUES (%s, %s, %s, %s, %s, %s, %s)", [ROW, (2,) + ROW[1:]])


class PyMysql(unittest.TestCase):
    def test_values_return_as_they_were_sent_though_nobody_committed(self):
        with connect(database="py") as connection, connection.cursor() as cursor:
            cursor.execute("SELECT * FROM t WHERE k = %s", (1,))
            self.assertEqual((ROW,), cursor.fetchall())
            connection.commit()
            connection.rollback()
            connection.ping(reconnect=False)
            self.assertEqual((), connection.show_warnings())

    def test_rows_stream(self):
        with connect() as connection, connection.cursor(pymysql.cursors.SSCursor) as cursor:
            cursor.execute("SELECT number FROM numbers('number' = '20000')")
            self.assertEqual(sum(range(20000)), sum(number for number, in cursor))


class SqlAlchemy(unittest.TestCase):
    def setUp(self):
        self.engine = sqlalchemy.create_engine(f"mysql+pymysql://root@127.0.0.1:{PORT}/py")
        self.addCleanup(self.engine.dispose)

    def test_inspection(self):
        inspector = sqlalchemy.inspect(self.engine)
        self.assertIn("py", inspector.get_schema_names())
        self.assertEqual(["t"], inspector.get_table_names())
        self.assertEqual(["v"], inspector.get_view_names())
        self.assertTrue(inspector.has_table("t"))
        self.assertFalse(inspector.has_table("nowhere"))
        self.assertEqual(["k"], [column["name"] for column in inspector.get_columns("v")])

    def test_reflection(self):
        table = sqlalchemy.Table("t", sqlalchemy.MetaData(), autoload_with=self.engine)
        self.assertEqual(
            ["k INTEGER", "s VARCHAR", "n DECIMAL", "d DATE", "m DATETIME", "f DOUBLE", "x TEXT"],
            [f"{column.name} {type(column.type).__name__}" for column in table.columns])
        self.assertEqual([False, True], [table.c.k.nullable, table.c.s.nullable])
        with self.engine.connect() as connection:
            query = table.select().where(table.c.s == ROW[1]).order_by(table.c.k).limit(1)
            self.assertEqual([ROW], [tuple(row) for row in connection.execute(query)])


unittest.main()
