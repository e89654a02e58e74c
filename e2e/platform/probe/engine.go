//go:build js && wasm

package main

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"strconv"
	"time"

	"binlens/core/session"
	"binlens/wasm/worker"
)

type engine struct {
	host session.Host
	// busy counts the handlers that are spinning or streaming.
	busy int
}

// serveEngine serves handlers that stream, fail, spin and crash on request.
func serveEngine() {
	e := &engine{host: worker.NewHost()}
	mux := http.NewServeMux()
	mux.HandleFunc("/lines", e.lines)
	mux.HandleFunc("/pool", e.pool)
	mux.HandleFunc("/task/spin", e.spin)
	mux.HandleFunc("/task/read", e.read)
	mux.HandleFunc("/task/busy", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, e.busy) })
	mux.HandleFunc("/task/echo", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		_, _ = w.Write(body)
	})
	mux.HandleFunc("/task/panic", func(http.ResponseWriter, *http.Request) { panic("a bug") })
	mux.HandleFunc("/task/crash", func(_ http.ResponseWriter, r *http.Request) {
		go panic("secret row")
		<-r.Context().Done()
	})
	mux.HandleFunc("/nothing", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	worker.Serve(mux)
}

func number(r *http.Request, name string) int64 {
	n, _ := strconv.ParseInt(r.URL.Query().Get(name), 10, 64)
	return n
}

// lines writes count numbered lines, then fails with the given text, if any.
func (e *engine) lines(w http.ResponseWriter, r *http.Request) {
	e.busy++
	defer func() { e.busy-- }()
	for i := range number(r, "count") {
		if _, err := fmt.Fprintf(w, "%099d\n", i); err != nil {
			return
		}
	}
	w.Header().Set(http.TrailerPrefix+"Error", r.URL.Query().Get("fail"))
}

// pool runs a task on every remote, and prints one answer to a line.
func (e *engine) pool(w http.ResponseWriter, r *http.Request) {
	var answers [][]byte
	for _, remote := range e.host.Remotes() {
		answer, err := remote.Call(r.Context(), r.URL.Query().Get("task"), nil)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
		answers = append(answers, answer)
	}
	_, _ = w.Write(bytes.Join(answers, []byte("\n")))
}

func (e *engine) spin(_ http.ResponseWriter, r *http.Request) {
	e.busy++
	for r.Context().Err() == nil {
		e.host.Breathe()
	}
	e.busy--
}

// read reads size bytes at from, from+step and so on to either end of a file,
// and prints their CRC-32. With work=N it spins N microseconds instead of summing.
func (e *engine) read(w http.ResponseWriter, r *http.Request) {
	file, err := e.host.Open(r.URL.Query().Get("handle"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	sum, buffer, step := crc32.NewIEEE(), make([]byte, number(r, "size")), number(r, "step")
	timed, work := r.URL.Query().Has("work"), time.Duration(number(r, "work"))*time.Microsecond
	for offset := number(r, "from"); 0 <= offset && offset < file.Size; offset += step {
		n, err := file.Data.ReadAt(buffer, offset)
		if err != nil && err != io.EOF {
			http.Error(w, err.Error(), http.StatusConflict)
			return
		}
		if !timed {
			sum.Write(buffer[:n])
		}
		for start := time.Now(); time.Since(start) < work; {
			e.host.Breathe()
		}
	}
	_, _ = fmt.Fprint(w, sum.Sum32())
}
