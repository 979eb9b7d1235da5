package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/scripting"
)

// A world is a loaded App and its scripting plugin.
type world struct {
	*framework.App
	scripts *scripting.Plugin
}

// An outcome starts every command's JSON.
type outcome struct {
	OK          bool      `json:"ok"`
	Diagnostics diag.List `json:"diagnostics"`
}

// A result is what a command has to say: an object for --json, and otherwise text.
type result interface {
	text() string
	setOutcome(outcome)
}

func (o *outcome) setOutcome(to outcome) { *o = to }
func (*outcome) text() string            { return "" }

// withWorld loads the mods, runs a command on them, and reports how it went. The
// command may give a result as well as an error.
func (r *runner) withWorld(mods []string, command func(world) (result, error)) error {
	w := world{scripts: &scripting.Plugin{}}
	plugins := []framework.Plugin{w.scripts}
	if r.Plugins != nil {
		plugins = append(plugins, r.Plugins()...)
	}
	var err error
	w.App, err = framework.New(framework.Options{
		Mods: mods, ModDirs: r.modDirs, Bundled: r.Bundled, Set: r.set, Seed: r.seed, Plugins: plugins, Log: r.log,
	})
	if err != nil {
		return r.conclude(nil, nil, err)
	}
	r.show(w.Warnings())
	res, err := command(w)
	return r.conclude(res, w.Warnings(), errors.Join(err, w.Close()))
}

func (r *runner) conclude(res result, shown diag.List, err error) error {
	faults := diagnostics(err)
	r.show(faults)
	if res == nil {
		res = &outcome{}
	}
	res.setOutcome(outcome{OK: err == nil, Diagnostics: append(append(diag.List{}, shown...), faults...)})
	var writeErr error
	if r.json {
		writeErr = json.NewEncoder(r.Stdout).Encode(res)
	} else if text := res.text(); text != "" {
		_, writeErr = io.WriteString(r.Stdout, text)
	}
	if writeErr != nil {
		r.show(diagnostics(fmt.Errorf("cannot write to standard output: %w", writeErr)))
	}
	if err != nil || writeErr != nil {
		return errReported
	}
	return nil
}

// diagnostics flattens an error, which may join several.
func diagnostics(err error) diag.List {
	switch err := err.(type) { //nolint:errorlint // It takes the error apart, a level at a time.
	case nil:
		return nil
	case diag.List:
		return err
	case interface{ Unwrap() []error }:
		var list diag.List
		for _, part := range err.Unwrap() {
			list = append(list, diagnostics(part)...)
		}
		return list
	}
	return diag.List{diag.From(err)}
}
