package secrets

import (
	"bytes"
	"strings"
	"testing"

	"binlens/core/rows"
	"binlens/core/value"
)

// Each statement has its secrets between « and ». All of them hold "zq" or a run of 7s.
var statements = []string{
	`CREATE USER 'a'@'%' IDENTIFIED BY «'zq'», b@localhost IDENTIFIED BY «"zq"» REQUIRE SUBJECT 'me'`,
	`CREATE USER 'a'@'%' IDENTIFIED WITH 'caching_sha2_password' AS «'$A$005$zq\'zq'» PASSWORD EXPIRE INTERVAL 90 DAY`,
	`CREATE USER a IDENTIFIED WITH 'mysql_native_password' AS «0x7777»`,
	`CREATE USER a IDENTIFIED WITH mysql_native_password BY «'zq'» AND IDENTIFIED WITH x AS «'zq'» COMMENT 'hello'`,
	`alter user a identified via ed25519 using password(«'zq'») or mysql_native_password as «'zq'»`,
	`ALTER USER a IDENTIFIED BY «'zq'» REPLACE «'zq'» RETAIN CURRENT PASSWORD`,
	`ALTER USER a IDENTIFIED BY _utf8mb4«'zq'» «'zq'»`,
	`ALTER USER a IDENTIFIED BY «'zq\'», 'b'@'c' IDENTIFIED BY «'zq'»`,
	`GRANT ALL ON *.* TO 'a'@'h' IDENTIFIED BY PASSWORD «'*7777'» WITH GRANT OPTION`,
	`/*!80000 CREATE USER a IDENTIFIED /* how */ BY «'zq'» */`,
	`SET PASSWORD FOR 'a'@'h'=«'*7777'»`,
	`SET PASSWORD = «'zq'» REPLACE «'zq'»`,
	`SET STATEMENT max_statement_time=1 FOR SET PASSWORD FOR a = OLD_PASSWORD(«'zq'»)`,
	`CHANGE MASTER TO MASTER_HOST='h', MASTER_PASSWORD=«'zq'», MASTER_PORT=3306`,
	`CHANGE REPLICATION SOURCE TO SOURCE_PASSWORD = «'zq'», SOURCE_USER = 'u'`,
	`START SLAVE USER='u' PASSWORD=«'zq'»`,
	`CREATE SERVER s FOREIGN DATA WRAPPER mysql OPTIONS (USER 'u', PASSWORD «'zq'», HOST 'h')`,
	`CREATE TABLE t (a INT) ENGINE=FEDERATED CONNECTION='mysql://u:«zq@/zq»@h:3306/d/t'`,
	`CREATE TABLE t (a INT) ENGINE=FEDERATED CONNECTION='mysql://u:«zq zq»@h/d/t'`,
	`CREATE TABLE t ENGINE=CONNECT CONNECTION='DSN=d;UID=u;PWD=«zq;»' OPTION_LIST='user=u,password=«zq»'`,
	`CREATE TABLE t (a INT) ENGINE=SPIDER COMMENT='wrapper "mysql", password «"zq", table "t"»'`,
	`CREATE TABLE t ENGINE=CONNECT CONNECTION='jdbc:mysql://h:3306?user=u&password=«zq»'`,
	"CREATE TABLE t (a INT) ENGINE=SPIDER `REMOTE_PASSWORD`=«'zq'»",
	`UPDATE mysql.user SET plugin=«'zq'» WHERE User=«'zq'»`,
	"INSERT INTO `mysql`.`servers` VALUES («'zq'»,«'zq'»,3306)",
	`INSERT INTO "mysql".«"servers"» VALUES («'zq'»)`,
	`REPLACE INTO global_priv VALUES («'zq'»,«'{"authentication_string":"zq"}'»)`,
	`UPDATE user SET authentication_string=«'zq'», plugin='p' WHERE User='u'`,
	`UPDATE "user" SET "Password"=«'zq'» WHERE User='u'`,
	`INSERT INTO user (Host, Password, User) VALUES ('h', «'zq'», 'u'), (f('h', 1), CONCAT(«'zq'», «'zq'»), 'u')`,
	`INSERT INTO logins (name, pwd) SELECT 'n', «'zq'» FROM t WHERE a = 'b'`,
	`INSERT INTO t VALUES (1, PASSWORD(«7777»), 'x', PASSWORD(NAME_CONST(«'zq'», _latin1«'zq'»)), 'y')`,
	`UPDATE t SET a = 1 /* was: CREATE USER a IDENTIFIED «BY 'zq' »*/ WHERE b = 'c'`,
	"DROP TABLE t -- password: «zq»\n",
	`CREATE PROCEDURE p() BEGIN DECLARE pwd CHAR(9) DEFAULT «'zq'»; SELECT 'a'; CREATE USER a IDENTIFIED BY «'zq'»; UPDATE mysql.user SET x=«'zq'»; END`,
	`CREATE PROCEDURE p() UPDATE mysql.servers SET x=«'zq'»`,
	`CREATE EVENT e ON SCHEDULE EVERY 1 DAY DO EXECUTE IMMEDIATE 'ALTER USER a IDENTIFIED «BY ''zq''»'`,
	`CREATE PROCEDURE p() SET @s = CONCAT('CREATE USER a IDENTIFIED «BY ''»', «'zq'», «''''»)`,

	`CREATE USER a IDENTIFIED BY ''`,
	`GRANT SELECT ON mysql.user TO 'a'@'h'`,
	`CREATE TABLE user (password VARCHAR(60) DEFAULT 'none' COMMENT 'the password', b CHAR(1) DEFAULT 'x', t TIMESTAMP ON UPDATE NOW(), KEY (password(10)))`,
	`INSERT INTO user VALUES ('it\'s identified by a number', 'Forgot your password?', 'http://h:8080/a@b')`,
	`UPDATE servers SET host = 'h', password_changed = '2026-01-01'`,
}

var unmark = strings.NewReplacer("«", "", "»", "")

func TestOnlyTheSecretsOfAStatementAreHidden(t *testing.T) {
	for _, marked := range statements {
		var want strings.Builder
		for piece := range strings.SplitSeq(marked, "»") {
			kept, _, secret := strings.Cut(piece, "«")
			if want.WriteString(kept); secret {
				want.WriteString(Placeholder)
			}
		}
		sql := []byte(unmark.Replace(marked))
		if got, found := Hide(sql); string(got) != want.String() || found != strings.Contains(marked, "«") {
			t.Errorf("got  %s\nwant %s", got, want.String())
		}
	}
}

func TestAClippedStatementShowsNoPartOfASecret(t *testing.T) {
	for _, marked := range statements {
		sql := []byte(unmark.Replace(marked))
		for end := range sql {
			if got, _ := Hide(sql[:end]); bytes.Contains(got, []byte("zq")) || bytes.Contains(got, []byte("77")) {
				t.Errorf("a secret shows in %s", got)
			}
		}
	}
}

func TestHashesAreHiddenWhereverTheyStand(t *testing.T) {
	for _, hash := range []string{`'*2470C0C06DEE42FD1618BB99005ADCA2EC9D1E19'`, `'$A$005$salt'`, `0x244124303035247A71`} {
		if got, found := Hide([]byte("INSERT INTO t VALUES (" + hash + ")")); !found {
			t.Errorf("got %s", got)
		}
	}
}

func TestVariablesThatFeedAPassword(t *testing.T) {
	for sql, want := range map[string]bool{
		`UPDATE t SET a = PASSWORD(@x)`:                     true,
		`INSERT INTO mysql.servers VALUES (@a, @b)`:         true,
		`INSERT INTO t (a, password) VALUES (1, @x)`:        true,
		`UPDATE t SET a = @x, password = 'y'`:               false,
		`CREATE USER a@b IDENTIFIED BY 'x', c@d IDENTIFIED`: false,
	} {
		if InVariables([]byte(sql)) != want {
			t.Errorf("%s: want %v", sql, want)
		}
	}
}

func TestColumns(t *testing.T) {
	for _, c := range []struct {
		db, table, column string
		place             int
		kind              value.Type
		want              bool
	}{
		{"mysql", "user", "authentication_string", 40, value.TypeBlob, true},
		{"mysql", "user", "User_attributes", 50, value.TypeJSON, true},
		{"mysql", "user", "plugin", 39, value.TypeChar, false},
		{"mysql", "global_priv", "Priv", 2, value.TypeBlob, true},
		{"mysql", "global_priv", "", 1, value.TypeChar, false},
		{"mysql", "global_priv", "", 2, value.TypeBlob, true},
		{"mysql", "servers", "", 4, value.TypeChar, true},
		{"mysql", "user_copy", "", 0, value.TypeChar, true},
		{"mysql", "time_zone_name", "", 0, value.TypeChar, false},
		{"shop", "customers", "PasswordHash", 3, value.TypeVarchar, true},
		{"shop", "customers", "needs_password", 3, value.TypeTiny, false},
		{"shop", "user", "", 3, value.TypeVarchar, false},
	} {
		table := &rows.Table{DB: c.db, Name: c.table, Columns: make([]value.Column, c.place+1)}
		table.Columns[c.place] = value.Column{Name: c.column, Type: c.kind}
		if InColumn(table, c.place) != c.want || InTable(table) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func FuzzHide(f *testing.F) {
	for _, marked := range statements {
		f.Add([]byte(unmark.Replace(marked)))
	}
	f.Fuzz(func(t *testing.T, sql []byte) {
		if got, found := Hide(sql); !found && !bytes.Equal(got, sql) || found && !bytes.Contains(got, []byte(Placeholder)) {
			t.Errorf("%q became %q", sql, got)
		}
	})
}
