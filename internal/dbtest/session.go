package dbtest

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"github.com/go-sql-driver/mysql"
)

// Session is one connection as root, in utf8mb4 and UTC.
type Session struct {
	pool *sql.DB
	conn *sql.Conn
}

// Result is what a query returned, as the server's text. NULL is a nil pointer.
type Result struct {
	Columns []string
	Rows    [][]*string
}

// Connect opens a further session.
func (s *Server) Connect() (*Session, error) {
	config := mysql.NewConfig()
	config.User, config.Net, config.Addr = "root", "unix", s.socket()
	config.MultiStatements = true
	config.MaxAllowedPacket = 0 // the server's
	config.Logger = &mysql.NopLogger{}
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	pool := sql.OpenDB(connector)
	conn, err := pool.Conn(context.Background())
	if err != nil {
		_ = pool.Close()
		return nil, err
	}
	return &Session{pool, conn}, nil
}

// Disconnect ends the session, rolling back its open transaction.
func (s *Session) Disconnect() {
	// These fail only when the server has gone first.
	_ = s.conn.Close()
	_ = s.pool.Close()
}

// Exec runs statements in order, up to the first that fails. One string may
// hold several, separated by semicolons.
func (s *Session) Exec(statements ...string) error {
	for _, statement := range statements {
		if _, err := s.conn.ExecContext(context.Background(), statement); err != nil {
			return fmt.Errorf("%w\nin: %.2000s", err, statement)
		}
	}
	return nil
}

// Query runs one statement and returns all its rows. The driver reprints
// integers and floats: select CONCAT(x) for the server's own digits.
func (s *Session) Query(query string) (Result, error) {
	rows, err := s.conn.QueryContext(context.Background(), query)
	if err != nil {
		return Result{}, fmt.Errorf("%w\nin: %.2000s", err, query)
	}
	defer func() { _ = rows.Close() }()
	var result Result
	if result.Columns, err = rows.Columns(); err != nil {
		return Result{}, err
	}
	targets := make([]any, len(result.Columns))
	for rows.Next() {
		row := make([]*string, len(targets))
		for i := range row {
			targets[i] = &row[i]
		}
		if err := rows.Scan(targets...); err != nil {
			return Result{}, err
		}
		result.Rows = append(result.Rows, row)
	}
	return result, rows.Err()
}

// Strings returns the rows with NULL spelled out.
func (r Result) Strings() [][]string {
	rows := make([][]string, len(r.Rows))
	for i, row := range r.Rows {
		for _, cell := range row {
			if cell == nil {
				cell = new("NULL")
			}
			rows[i] = append(rows[i], *cell)
		}
	}
	return rows
}

// Quote returns name as a quoted identifier.
func Quote(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }
