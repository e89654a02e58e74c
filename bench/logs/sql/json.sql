-- A document store: nested documents, written twenty at a time and edited one by one.
CREATE TABLE documents (id BIGINT PRIMARY KEY, body JSON NOT NULL);
-- unlogged
CREATE PROCEDURE batch(b BIGINT) BEGIN
  DECLARE n BIGINT DEFAULT b * 1000;
  WHILE n < (b + 1) * 1000 DO
    INSERT INTO documents
    SELECT n + i, JSON_OBJECT('id', n + i, 'token', MD5(@seed + n + i), 'active', i % 2 = 0, 'score', CRC32(n + i) / 1e6,
      'address', JSON_OBJECT('street', CONCAT('Straße ', i), 'zip', CRC32(@seed + n) % 100000, 'position', JSON_ARRAY(48.1 + i, 11.5)),
      'lines', JSON_ARRAY(JSON_OBJECT('sku', LEFT(MD5(n), 8), 'quantity', i), JSON_OBJECT('sku', LEFT(MD5(i), 8), 'quantity', NULL)),
      'text', REPEAT('A "quoted" phrase. ', i))
    FROM numbers WHERE i < 20;
    UPDATE documents SET body = JSON_SET(body, '$.score', n, '$.lines[1].quantity', 3) WHERE id = n + CRC32(@seed + n) % 20;
    SET n = n + 20;
  END WHILE;
END
