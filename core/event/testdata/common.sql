SET NAMES utf8mb4;
CREATE DATABASE `d``b`;
USE `d``b`;
CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, v TEXT) DEFAULT CHARSET utf8mb4;
CREATE TABLE p (id INT PRIMARY KEY) PARTITION BY RANGE (id)
  (PARTITION a VALUES LESS THAN (10), PARTITION b VALUES LESS THAN (20), PARTITION c VALUES LESS THAN (30));
CREATE DEFINER = CURRENT_USER VIEW w AS SELECT 1;
INSERT INTO p VALUES (15);
UPDATE p SET id = 25;
SET foreign_key_checks = 0, unique_checks = 0, sql_auto_is_null = 1;
DELETE FROM p;
CREATE TABLE unchecked (id INT);
SET foreign_key_checks = 1, unique_checks = 1, sql_auto_is_null = 0;
XA START 'g', 'b', 7; INSERT INTO p VALUES (1); XA END 'g', 'b', 7; XA PREPARE 'g', 'b', 7; XA COMMIT 'g', 'b', 7;
XA START 'one'; INSERT INTO p VALUES (2); XA END 'one'; XA COMMIT 'one' ONE PHASE;

SET binlog_format = STATEMENT;
SET @a = 1e14, @b = 1e15, @c = 1234567890123456.7e0, @d = 1e-15, @e = 1.5e-16, @f = -0e0, @g = 1.7976931348623157e308,
  @h = 1.2345678901234567e-7, @i = 123456789012345678e0, @j = 1.2345678901234567e-15, @k = 0.1e0 + 0.2e0, @l = 1234567890123456e0;
INSERT INTO t (v) VALUES (CONCAT_WS(',', @a, @b, @c, @d, @e, @f, @g, @h, @i, @j, @k, @l));
SET @a = '', @b = 0.0, @c = -0.001, @d = 1 / 3, @e = 99999999999999999999999999999999999.999999999999999999999999999999,
  @f = NULL, @g = -1, @h = ~0, @`i``é` = _utf8'x', @j = POINT(1, 2), @k = _utf16 X'00E9' COLLATE utf16_bin, @l = CAST(5 AS DECIMAL(20, 0));
INSERT INTO t (v) VALUES (HEX(CONCAT_WS(',', @a, @b, @c, @d, @e, @f, @g, @h, @`i``é`, HEX(@j), HEX(@k), @l)));
SET time_zone = '+05:30', lc_time_names = 'de_DE', auto_increment_increment = 5, auto_increment_offset = 2,
  sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES', timestamp = 1700000000.25, rand_seed1 = 11, rand_seed2 = 22;
INSERT INTO t (v) VALUES (CONCAT('settings', NOW(6), RAND(), LAST_INSERT_ID()));
SET time_zone = DEFAULT, lc_time_names = DEFAULT, auto_increment_increment = 1, auto_increment_offset = 1,
  sql_mode = DEFAULT, timestamp = DEFAULT;
UPDATE t, p SET t.v = 'joined' WHERE t.id = p.id;
CREATE DATABASE files;
USE files;
CREATE TABLE t LIKE `d``b`.t;
SELECT 900, REPEAT('x', 9000) INTO OUTFILE 'rows.txt';
LOAD DATA INFILE 'rows.txt' REPLACE INTO TABLE t;
CREATE TABLE m (id INT PRIMARY KEY, v TEXT) ENGINE = MyISAM;
INSERT INTO m VALUES (900, '');
-- Fails on the duplicate key, which logs Delete_file.
LOAD DATA INFILE 'rows.txt' INTO TABLE m;
SET binlog_format = ROW;
USE `d``b`;
