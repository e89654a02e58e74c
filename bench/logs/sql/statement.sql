-- A key-value store, for statement format.
CREATE TABLE entries (id BIGINT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(40) NOT NULL, hits INT NOT NULL, payload VARCHAR(400));
-- unlogged
CREATE PROCEDURE batch(b BIGINT) BEGIN
  DECLARE n BIGINT DEFAULT b * 500;
  WHILE n < (b + 1) * 500 DO
    START TRANSACTION;
    CALL run(CONCAT('INSERT INTO entries (name, hits, payload) VALUES (''', MD5(@seed + n), ''', 0, ''', REPEAT('some text ', n % 30), ''')'));
    CALL run(CONCAT('UPDATE entries SET hits = hits + 1 WHERE id = ', 1 + CRC32(@seed + n) % (n + 1)));
    IF n % 4 = 0 THEN CALL run(CONCAT('DELETE FROM entries WHERE id = ', n - 200)); END IF;
    COMMIT;
    SET n = n + 1;
  END WHILE;
END
