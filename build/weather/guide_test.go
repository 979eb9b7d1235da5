package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// squeeze reads a file, with one space in place of each run of white space.
func squeeze(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(string(text)), " ")
}

func TestTheGuideQuotesCodeThatRuns(t *testing.T) {
	var sources string
	for _, pattern := range []string{"main.go", "weather.go", "kites/*", "../../framework/example*_test.go", "../../scripting/example_test.go"} {
		names, err := filepath.Glob(pattern)
		if err != nil || len(names) == 0 {
			t.Fatalf("nothing matches %s: %v", pattern, err)
		}
		for _, name := range names {
			sources += squeeze(t, name) + "\n"
		}
	}
	blocks := regexp.MustCompile("```[a-z]* (.*?) ```").FindAllStringSubmatch(squeeze(t, "../../docs/plugins.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("the guide has no code")
	}
	for _, block := range blocks {
		if !strings.Contains(sources, block[1]) {
			t.Errorf("neither the plugin nor an example has this code of the guide:\n%s", block[1])
		}
	}
}
