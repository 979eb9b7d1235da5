package textfile

import (
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for name, c := range map[string]struct{ data, want string }{
		"empty":                {"", ""},
		"Latin-1":              {"caf\xe9\x00\xff", "caf\xe9\x00\xff"},
		"part of a mark":       {"\xef\xbb", "\xef\xbb"},
		"only a mark":          {"\xff\xfe", ""},
		"UTF-8":                {"\ufeffé\ufeff", "é\ufeff"},
		"Latin-1 after a mark": {"\ufeffcaf\xe9", "caf\xe9"},
		"UTF-16LE":             {"\xff\xfe\xe9\x00\x3d\xd8\x00\xde", "é😀"},
		"UTF-16BE":             {"\xfe\xff\x00\xe9\xd8\x3d\xde\x00", "é😀"},
		"UTF-16 that grows":    {"\xff\xfe" + strings.Repeat("\xac\x20", 5000), strings.Repeat("€", 5000)},
		"UTF-16 cut short":     {"\xff\xfea\x00b", "a\ufffd"},
	} {
		if got := string(Decode([]byte(c.data))); got != c.want {
			t.Errorf("%s: got %.40q, want %.40q", name, got, c.want)
		}
	}
}
