package tomldoc

import (
	"errors"
	"testing"

	"github.com/tnxrun/tnx/framework/diag"
)

func TestRecordRemembersFaults(t *testing.T) {
	shape := Shape{Name: "a thing", Keys: []Key{
		{Name: "sound", Form: AsInteger},
		{Name: "wrong", Form: AsBool},
		{Name: "mixed", Form: AsStrings},
		{Name: "spelling", Form: AsString, Required: true},
		{Name: "absent", Form: AsString},
	}}
	var c Checker
	r := c.Record(c.Parse("f", []byte("sound = 2.0\nwrong = 1\nmixed = ['a', 1]\nspeling = 'x'")), shape)
	for name, want := range map[string]bool{"sound": false, "wrong": true, "mixed": true, "spelling": true, "absent": false} {
		if r.Faulty(name) != want {
			t.Errorf("Faulty(%q) is not %v", name, want)
		}
	}
	if r.Get("sound").Number != 2 || r.Get("wrong") != nil || len(r.Get("mixed").Items()) != 1 || r.Misspelt("spelling").Text != "x" {
		t.Errorf("wrong values in %+v", r)
	}
	if c.Errors() != 3 {
		t.Errorf("want one error for each fault, got:\n%v", c.Diagnostics())
	}
}

func TestWarningsCannotCrowdOutErrors(t *testing.T) {
	var c Checker
	for range 2 * maxDiagnostics {
		c.Add(diag.Warnf(diag.Pos{}, "noise"))
	}
	if c.Diagnostics().Failed() {
		t.Error("warnings alone failed the pass")
	}
	c.Place(diag.Pos{File: "f"}, errors.New("fault"))
	if list := c.Diagnostics(); list[len(list)-1].Error() != "f: error: fault" {
		t.Errorf("the last diagnostic is %v", list[len(list)-1])
	}
}
