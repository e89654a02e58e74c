-- A loader: statements of thousands of rows.
CREATE TABLE readings (
  id BIGINT PRIMARY KEY, sensor INT NOT NULL, kind TINYINT NOT NULL, taken DATETIME NOT NULL, value DOUBLE,
  cost DECIMAL(12,4) NOT NULL, token CHAR(32) NOT NULL, label VARCHAR(120)
);
-- unlogged
CREATE PROCEDURE batch(b BIGINT) BEGIN
  INSERT INTO readings
  SELECT b * 5000 + i, CRC32(@seed + i) % 10000, i % 7, NOW() - INTERVAL i SECOND, IF(i % 11, CRC32(b + i) / 1e5, NULL),
    CRC32(@seed + b * i) / 1000, MD5(@seed + b * 5000 + i), CONCAT('Zone ', i % 40, ', ', REPEAT('étage ', i % 14))
  FROM numbers;
  UPDATE readings SET cost = cost + 1, kind = 9 WHERE id >= b * 5000 AND id % 3 = 0;
  DELETE FROM readings WHERE id >= b * 5000 AND id % 5 = 0;
END
