SET check_constraint_checks = 0, sql_if_exists = 1, system_versioning_insert_history = 1;
CREATE TABLE options (id INT);
INSERT INTO options VALUES (1);
SET check_constraint_checks = 1, sql_if_exists = 0, system_versioning_insert_history = 0;
SET binlog_alter_two_phase = ON;
ALTER TABLE t ADD n INT DEFAULT 1;
-- Fails on duplicates, which logs ROLLBACK ALTER.
ALTER TABLE t ADD UNIQUE (n);
SET gtid_domain_id = 7, gtid_seq_no = 18446744073709551614, skip_replication = 1;
INSERT INTO p VALUES (3);
SET server_id = 9, gtid_seq_no = 5;
INSERT INTO p VALUES (4);
SET gtid_domain_id = 0, server_id = 1, skip_replication = 0;
-- A change too big for the cache that cannot be rolled back logs an Incident.
SET GLOBAL max_binlog_stmt_cache_size = 4096, GLOBAL binlog_stmt_cache_size = 4096;
connect
INSERT INTO files.m VALUES (1, REPEAT('y', 9000));
FLUSH BINARY LOGS;
