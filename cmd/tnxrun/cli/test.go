package cli

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/ui"
	"github.com/tnxrun/tnx/scripting"
)

type testFlags struct {
	pattern string
	timeout time.Duration
}

func (r *runner) testCommand() *cobra.Command {
	var f testFlags
	return r.command("test MOD...", "Run the mods' tests/*.lua", func(mods []string) error { return r.test(mods, f) }, func(c *cobra.Command) {
		c.Flags().StringVar(&f.pattern, "run", "", "run only the tests whose name matches the regular expression `PATTERN`")
		c.Flags().DurationVar(&f.timeout, "timeout", time.Minute, "fail a test that is still stepping after `DURATION`; 0 for never")
		r.addLuaProfileFlag(c)
	})
}

type testResult struct {
	outcome
	Passed int          `json:"passed"`
	Failed int          `json:"failed"`
	Tests  []testReport `json:"tests"`
}

type testReport struct {
	Mod   string           `json:"mod"`
	File  string           `json:"file"`
	Name  string           `json:"name"`
	OK    bool             `json:"ok"`
	Error *diag.Diagnostic `json:"error,omitempty"`
}

func (r *runner) test(mods []string, f testFlags) error {
	filter, err := regexp.Compile(f.pattern)
	if err != nil {
		return fmt.Errorf("--run takes a regular expression: %w", err)
	}
	return r.withWorld(mods, func(w world) (result, error) {
		luaProfile := r.luaProfileOutput()
		if err := luaProfile.create(); err != nil {
			return nil, err
		}
		defer luaProfile.file.Abandon()
		r.sharedProfile = w.scripts.Profile
		res := &testResult{Tests: []testReport{}}
		tests, err := findTests(w, filter)
		faults := diagnostics(err)
		for _, test := range tests {
			report := testReport{Mod: test.Mod, File: test.File, Name: test.Name, OK: true}
			if err := r.runTest(mods, test, f.timeout); err != nil {
				failure := diagnostics(err)
				report.OK, report.Error, faults = false, failure[0], append(faults, failure...)
				res.Failed++
			} else {
				res.Passed++
			}
			res.Tests = append(res.Tests, report)
		}
		faults = append(faults, diagnostics(luaProfile.commit(w))...)
		if len(faults) > 0 {
			return res, faults
		}
		return res, nil
	})
}

// findTests may return tests as well as an error. To find none is an error, so that a
// slip in a name cannot pass for success.
func findTests(w world, filter *regexp.Regexp) (tests []scripting.Test, err error) {
	if err := w.Start(); err != nil {
		return nil, err
	}
	var names []string
	var faults diag.List
	for _, m := range w.Game().Mods {
		if !m.Named {
			continue
		}
		found, broken := w.scripts.Tests(m)
		faults = append(faults, broken...)
		for _, test := range found {
			names = append(names, test.Name)
			if filter.MatchString(test.Name) {
				tests = append(tests, test)
			}
		}
	}
	switch {
	case len(faults) > 0:
		return tests, faults
	case len(names) == 0:
		return nil, diag.Errorf(diag.Pos{}, "there are no tests").
			WithHint("add tests/NAME.lua to the mod, with `return { works = function(t) t.step(); assert(…) end }`")
	case len(tests) == 0:
		return nil, diag.Errorf(diag.Pos{}, "no test matches --run %q", filter).WithHint(diag.Suggest(filter.String(), names))
	}
	return tests, nil
}

// runTest runs the first part of a test in a fresh world, and each other in the one that the part before has loaded.
func (r *runner) runTest(mods []string, test scripting.Test, timeout time.Duration) error {
	r.local = newLocalFiles("")
	w, err := r.newWorld(mods)
	if err != nil {
		return err
	}
	err = w.Start()
	for part := 0; err == nil; part++ {
		options := scripting.TestOptions{Driver: w.driver(), Ticks: ui.DriverTicks(), Timeout: timeout, Part: part, Loaded: r.local.hasSuccessor}
		err = w.scripts.RunTest(test, options)
		if err != nil || !r.local.hasSuccessor() {
			break
		}
		former := w
		w = r.local.takeSuccessor(former)
		err = errors.Join(w.Start(), w.holdInputOf(former), former.Close())
	}
	return errors.Join(err, r.local.dropSuccessor(), w.Close())
}

// holdInputOf keeps the players' hands where they were, in place of where the slot has them.
func (w world) holdInputOf(former world) (err error) {
	for player := framework.Player(1); player <= framework.MaxPlayers && err == nil; player++ {
		err = w.SetInput(w.Tick()+1, player, former.Input(former.Tick()+1, player))
	}
	return err
}

func (res *testResult) text() string {
	if len(res.Tests) == 0 {
		return ""
	}
	var b strings.Builder
	for _, test := range res.Tests {
		verdict := "ok  "
		if !test.OK {
			verdict = "FAIL"
		}
		b.WriteString(diag.Printable(fmt.Sprintf("%s  %s/%s  %s", verdict, test.Mod, test.File, test.Name)) + "\n")
	}
	fmt.Fprintf(&b, "%d passed, %d failed", res.Passed, res.Failed)
	if !res.OK && res.Failed == 0 {
		b.WriteString(", but not every file could be loaded")
	}
	return b.String() + "\n"
}
