SET binlog_rows_query_log_events = ON;
SET original_commit_timestamp = 1600000000123456, original_server_version = 50744;
SET gtid_next = '11111111-2222-3333-4444-555555555555:9223372036854775806';
INSERT INTO p VALUES (3);
SET gtid_next = AUTOMATIC;
/*!80300 SET original_commit_timestamp = 1600000000123456, original_server_version = 80300 */;
/*!80300 SET gtid_next = 'ffffffff-2222-3333-4444-555555555555:fix_1:9223372036854775806' */;
INSERT INTO p VALUES (4);
SET gtid_next = AUTOMATIC;
-- A change too big for the cache that cannot be rolled back logs an Incident.
SET GLOBAL max_binlog_stmt_cache_size = 4096, GLOBAL binlog_stmt_cache_size = 4096;
connect
INSERT INTO files.m VALUES (1, REPEAT('y', 9000));
FLUSH BINARY LOGS;
