//go:build nowindow

package cli

import (
	"github.com/rs/zerolog"

	"github.com/tnxrun/tnx/framework/diag"
)

func newDisplay(zerolog.Logger, look) (display, error) {
	return nil, diag.Errorf(diag.Pos{}, "this tnxrun was built for servers, and has no window").WithHint("add --headless")
}
