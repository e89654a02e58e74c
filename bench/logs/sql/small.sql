-- An order system: transactions of one or two rows.
CREATE TABLE accounts (id INT PRIMARY KEY, email VARCHAR(80) NOT NULL, balance DECIMAL(12,2) NOT NULL, seen DATETIME(3));
CREATE TABLE orders (
  id BIGINT UNSIGNED PRIMARY KEY, account_id INT NOT NULL, status ENUM('new','paid','sent') NOT NULL,
  total DECIMAL(10,2) NOT NULL, reference CHAR(12) NOT NULL, note VARCHAR(200), created TIMESTAMP NULL
);
-- unlogged
CREATE PROCEDURE batch(b BIGINT) BEGIN
  DECLARE n BIGINT DEFAULT b * 500;
  DECLARE r BIGINT;
  WHILE n < (b + 1) * 500 DO
    SET r = CRC32(@seed + n);
    IF n < 1000 THEN
      INSERT INTO accounts VALUES (n, CONCAT('user', n, '@example.com'), r % 100000 / 100, NULL);
    ELSE
      START TRANSACTION;
      INSERT INTO orders VALUES (n, r % 1000, 'new', r % 50000 / 100, LEFT(MD5(r), 12), IF(r % 3, NULL, CONCAT('Leave at door ', r % 97)), NOW());
      IF r % 2 THEN UPDATE accounts SET balance = balance - r % 5000 / 100, seen = NOW(3) WHERE id = r % 1000; END IF;
      COMMIT;
      IF r % 3 THEN UPDATE orders SET status = 'paid' WHERE id = n - 20; END IF;
      IF r % 5 = 0 THEN DELETE FROM orders WHERE id = n - 900; END IF;
    END IF;
    SET n = n + 1;
  END WHILE;
END
