-- SPDX-License-Identifier: GPL-2.0
-- A job for the guest's sqlite3: fills a table with an index, and queries it.
CREATE TABLE item(id INTEGER PRIMARY KEY, name TEXT, weight INTEGER);
CREATE INDEX by_name ON item(name);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4000)
INSERT INTO item SELECT i, printf('%08x', i * 2654435761 % 4294967296), i * 7919 % 1000 FROM n;
SELECT weight, count(*), max(name) FROM item GROUP BY weight ORDER BY 3 LIMIT 3;
SELECT count(*) FROM item a JOIN item b ON a.name = b.name WHERE a.name LIKE '%a%';
DROP TABLE item;
