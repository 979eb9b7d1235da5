package cli

import (
	"io"
	"strings"
	"sync"
)

// A dialog shows text to someone who has no terminal, and waits until they have read it.
type dialog func(text string, failed bool)

// executeWithDialog is for a start from Windows Explorer, whose console is hidden or closes with the
// process. It shows what would be lost there: a failure, or the help that a double click gives.
func (r *runner) executeWithDialog(show dialog) int {
	kept := &tail{}
	r.Stdout, r.Stderr = tee{kept, r.Stdout}, tee{kept, r.Stderr}
	status := r.execute()
	switch {
	case len(r.Args) == 0:
		show("To play a mod, drop its folder or its .zip on this program.\n\nFor anything else, open a terminal and run: tnxrun --help", false)
	case status != success:
		show(kept.String(), true)
	}
	return status
}

// A tee copies to a console that may have gone, which is no failure.
type tee struct {
	kept    *tail
	console io.Writer
}

func (t tee) Write(p []byte) (int, error) {
	t.kept.add(p)
	_, _ = t.console.Write(p)
	return len(p), nil
}

// A tail is the end of the output, as much as fits on a screen.
type tail struct {
	mutex sync.Mutex
	text  []byte
}

func (t *tail) add(p []byte) {
	const most = 2000
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.text = append(t.text, p...)
	t.text = t.text[max(len(t.text)-most, 0):]
}

func (t *tail) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return strings.ToValidUTF8(string(t.text), "")
}
