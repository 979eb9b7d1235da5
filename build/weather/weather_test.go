package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/cmd/tnxrun/cli"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
)

func run(t *testing.T, wantStatus int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, log strings.Builder
	if status := cli.Main(cli.Options{Plugins: plugins, Args: args, Stdout: &out, Stderr: &log}); status != wantStatus {
		t.Fatalf("%v: exit status %d, want %d\n%s", args, status, wantStatus, &log)
	}
	return out.String(), log.String()
}

func TestTheWindMovesKitesAndScriptsCanReadIt(t *testing.T) {
	for _, numeric := range []string{"numeric=float", "numeric=fixed"} {
		_, log := run(t, 0, "kites", "--headless", "--ticks", "256", "--set", numeric)
		if !regexp.MustCompile(`wind -?\d+\.\d\d, first kite at -?\d+\.\d\d.*tick=256`).MatchString(log) || strings.Contains(log, " 0.00") {
			t.Errorf("%s: got\n%s", numeric, log)
		}
		if !strings.Contains(log, "the wind turns") {
			t.Errorf("%s: the hook was not called:\n%s", numeric, log)
		}
	}
}

func TestTheWindIsRolledBackAndSaved(t *testing.T) {
	run(t, 0, "verify", "kites", "--ticks", "100")
	save := filepath.Join(t.TempDir(), "kites.save")
	run(t, 0, "kites", "--headless", "--ticks", "40", "--save", save)
	resumed, _ := run(t, 0, "kites", "--headless", "--ticks", "60", "--load", save)
	if unbroken, _ := run(t, 0, "kites", "--headless", "--ticks", "100"); resumed != unbroken {
		t.Errorf("after a save and load: %swant %s", resumed, unbroken)
	}
}

func TestItsTableIsCheckedAsTheEnginesAre(t *testing.T) {
	dir := diagtest.Write(t, "-- mod.toml --\nmod.name = 'calm'\nweather.gsut = 1\n")
	if _, log := run(t, 1, "check", dir); !strings.Contains(log, "mod.toml:2:9: error: unknown key") || !strings.Contains(log, `"gust"`) {
		t.Errorf("got\n%s", log)
	}
}
