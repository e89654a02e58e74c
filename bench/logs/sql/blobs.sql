-- A file store: values of 80 KB to 1 MB.
CREATE TABLE files (id BIGINT PRIMARY KEY, name VARCHAR(80) NOT NULL, content LONGBLOB NOT NULL);
-- unlogged
CREATE PROCEDURE batch(b BIGINT) BEGIN
  INSERT INTO files
  SELECT b, CONCAT('scan-', b, '.bin'), REPEAT(GROUP_CONCAT(UNHEX(SHA2(@seed + b * 5000 + i, 512)) SEPARATOR ''), 1 + CRC32(@seed + b) % 12)
  FROM numbers WHERE i < 1250;
  IF b % 4 = 3 THEN UPDATE files SET name = CONCAT('old-', name) WHERE id = b - 1; END IF;
  IF b % 4 = 1 THEN DELETE FROM files WHERE id = b - 1; END IF;
END
