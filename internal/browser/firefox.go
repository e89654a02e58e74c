package browser

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// firefoxLifetime bounds a whole Firefox session.
const firefoxLifetime = 2 * time.Minute

// quietFirefox keeps Firefox itself off the network.
const quietFirefox = `
user_pref("app.normandy.enabled", false);
user_pref("browser.region.network.url", "");
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
`

// Firefox is one tab of headless Firefox, driven over WebDriver BiDi.
type Firefox struct {
	t      T
	ctx    context.Context
	socket *websocket.Conn
	lastID int
	tab    string
}

// LaunchFirefox starts Firefox on a blank page, until the test ends.
func LaunchFirefox(t T) *Firefox {
	t.Helper()
	program, profile := find(t, "firefox-esr", "firefox"), t.TempDir()
	ctx, cancel := context.WithTimeout(context.Background(), firefoxLifetime)
	t.Cleanup(cancel)
	f := &Firefox{t: t, ctx: ctx}
	f.check("writing its profile", os.WriteFile(filepath.Join(profile, "user.js"), []byte(quietFirefox), 0o644))

	cmd := exec.CommandContext(ctx, program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	cmd.Env = append(os.Environ(), "HOME="+profile, "MOZ_REMOTE_SETTINGS_DEVTOOLS=1")
	log, err := cmd.StderrPipe()
	f.check("starting", err)
	f.check("starting", cmd.Start())
	t.Cleanup(func() {
		// Closing waits for the child processes, which write to the profile.
		if f.socket == nil || send(f, "browser.close", struct{}{}) != nil {
			cancel()
		}
		_ = cmd.Wait()
	})
	f.socket, _, err = websocket.Dial(ctx, listeningAddress(log)+"/session", nil)
	f.check("connecting", err)
	f.socket.SetReadLimit(-1)

	bidi[struct{}](f, "session.new", map[string]struct{}{"capabilities": {}})
	f.tab = bidi[struct{ Context string }](f, "browsingContext.create", map[string]string{"type": "tab"}).Context
	return f
}

func listeningAddress(log io.Reader) string {
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if address, ok := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); ok {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return address
		}
	}
	return ""
}

// Navigate loads url.
func (f *Firefox) Navigate(url string) {
	f.t.Helper()
	bidi[struct{}](f, "browsingContext.navigate", map[string]string{"context": f.tab, "url": url, "wait": "complete"})
}

// Pick chooses files, given by absolute path, in the page's first file input.
func (f *Firefox) Pick(paths ...string) {
	f.t.Helper()
	input := f.evaluate(`document.querySelector("input[type=file]")`)
	bidi[struct{}](f, "input.setFiles", struct {
		Context string            `json:"context"`
		Element map[string]string `json:"element"`
		Files   []string          `json:"files"`
	}{f.tab, map[string]string{"sharedId": input.SharedID}, paths})
}

// Eval returns the value of a JavaScript expression, awaited, as a string.
func (f *Firefox) Eval(expression string) string {
	f.t.Helper()
	var text string
	f.check("evaluating "+expression, json.Unmarshal(f.evaluate("Promise.resolve("+expression+").then(String)").Value, &text))
	return text
}

// Wait waits until a JavaScript expression is truthy. The "error" state fails at once.
func (f *Firefox) Wait(expression string) {
	f.t.Helper()
	for f.Eval("Boolean("+expression+")") != "true" {
		if f.Eval("document.body.dataset.state") == "error" {
			f.t.Fatalf("Firefox: waiting for %s, the page says: %s", expression, f.Eval("document.body.innerText"))
		}
		time.Sleep(pollInterval)
	}
}

// remoteValue is a JavaScript value: a primitive, or a reference to a node.
type remoteValue struct {
	Value    json.RawMessage
	SharedID string
}

func (f *Firefox) evaluate(expression string) remoteValue {
	f.t.Helper()
	outcome := bidi[struct {
		Result           remoteValue
		ExceptionDetails *struct{ Text string }
	}](f, "script.evaluate", struct {
		Expression   string            `json:"expression"`
		Target       map[string]string `json:"target"`
		AwaitPromise bool              `json:"awaitPromise"`
	}{expression, map[string]string{"context": f.tab}, true})
	if outcome.ExceptionDetails != nil {
		f.t.Fatalf("Firefox: evaluating %s: %s", expression, outcome.ExceptionDetails.Text)
	}
	return outcome.Result
}

// bidi sends a command and returns its result. Nothing subscribes to events, so
// the next message is the reply.
func bidi[R, P any](f *Firefox, method string, params P) R {
	f.t.Helper()
	var reply struct {
		Error, Message string
		Result         R
	}
	f.check(method, send(f, method, params))
	f.check(method, wsjson.Read(f.ctx, f.socket, &reply))
	if reply.Error != "" {
		f.t.Fatalf("Firefox: %s: %s: %s", method, reply.Error, reply.Message)
	}
	return reply.Result
}

func send[P any](f *Firefox, method string, params P) error {
	f.lastID++
	return wsjson.Write(f.ctx, f.socket, struct {
		ID     int    `json:"id"`
		Method string `json:"method"`
		Params P      `json:"params"`
	}{f.lastID, method, params})
}

func (f *Firefox) check(what string, err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatalf("Firefox: %s: %v", what, err)
	}
}
