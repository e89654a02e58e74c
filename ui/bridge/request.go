package bridge

import (
	"context"
	"encoding/json"
	"fmt"
)

// Request is an HTTP request to the engine. It never leaves the tab. The page
// does without net/http, which would add 0.7 MB to its download.
type Request struct {
	Method string
	// Path includes the query, as in "/events?from=0".
	Path string
	Body []byte
}

// Get returns a GET request.
func Get(path string) Request {
	return Request{Method: "GET", Path: path}
}

// Post returns a POST request that carries body as JSON.
func Post[T any](path string, body T) (Request, error) {
	encoded, err := json.Marshal(body)
	if err != nil {
		return Request{}, fmt.Errorf("encoding the request to %s: %w", path, err)
	}
	return Request{Method: "POST", Path: path, Body: encoded}, nil
}

// Fetch sends req and decodes the engine's JSON answer.
func Fetch[T any](ctx context.Context, host Host, req Request) (T, error) {
	var answer T
	body, err := host.Call(ctx, req)
	if err != nil {
		return answer, err
	}
	if err := json.Unmarshal(body, &answer); err != nil {
		return answer, fmt.Errorf("decoding the engine's answer: %w", err)
	}
	return answer, nil
}

// StatusError is an answer whose status is not 2xx.
type StatusError struct {
	Status int
	// Body is the answer's text, without surrounding white space.
	Body string
}

func (e *StatusError) Error() string { return e.Body }
