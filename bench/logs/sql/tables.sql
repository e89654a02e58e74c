-- One table to a tenant: the first 25 batches make 5,000, and every batch alters some.
DO 0;
-- unlogged
CREATE PROCEDURE batch(b BIGINT) BEGIN
  DECLARE n BIGINT DEFAULT b * 200;
  DECLARE t VARCHAR(20);
  WHILE n < (b + 1) * 200 DO
    IF n < 5000 THEN
      CALL run(CONCAT('CREATE TABLE tenant_', n, ' (id BIGINT PRIMARY KEY, amount DECIMAL(10,2), note VARCHAR(', 40 + n % 200, '), at DATETIME)'));
    END IF;
    SET t = CONCAT('tenant_', CRC32(@seed + n) % LEAST(n + 1, 5000));
    IF n % 20 = 0 THEN CALL run(CONCAT('ALTER TABLE ', t, ' ADD COLUMN extra_', n, ' INT')); END IF;
    CALL run(CONCAT('INSERT INTO ', t, ' (id, amount, note, at) SELECT ', n, ' * 100 + i, i * 1.25, MD5(@seed + i), NOW() FROM numbers WHERE i < 50'));
    CALL run(CONCAT('UPDATE ', t, ' SET amount = amount + 1 WHERE id = ', n * 100));
    SET n = n + 1;
  END WHILE;
END
