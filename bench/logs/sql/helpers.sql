-- What every workload may use. The log holds none of it.
CREATE TABLE numbers (i INT PRIMARY KEY);
INSERT INTO numbers
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 99)
SELECT a.i * 100 + b.i FROM n a, n b WHERE a.i < 50;
CREATE PROCEDURE run(statement TEXT) BEGIN
  SET @statement = statement;
  PREPARE prepared FROM @statement;
  EXECUTE prepared;
END
