package quicnet

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"strconv"
	"strings"
	"time"
)

// An Impairment imitates a bad network, beneath QUIC.
type Impairment struct {
	// Each packet is held for Latency, give or take up to Jitter. So one may overtake another.
	Latency, Jitter time.Duration
	// Loss is the share of packets that are dropped, from 0 to 1.
	Loss float64
}

const maxImpairedDelay = 5 * time.Second

// ParseImpairment reads one that is written as "latency=50ms,jitter=20ms,loss=5%". Any part may be left out.
func ParseImpairment(text string) (Impairment, error) {
	var i Impairment
	delays := map[string]*time.Duration{"latency": &i.Latency, "jitter": &i.Jitter}
	for part := range strings.SplitSeq(text, ",") {
		key, value, _ := strings.Cut(strings.TrimSpace(part), "=")
		switch {
		case delays[key] != nil:
			d, err := time.ParseDuration(value)
			if err != nil || d < 0 || d > maxImpairedDelay {
				return i, fmt.Errorf("%s takes a time from 0 to %v, such as 50ms, not %q", key, maxImpairedDelay, value)
			}
			*delays[key] = d
		case key == "loss":
			number, isPercentage := strings.CutSuffix(value, "%")
			percent, err := strconv.ParseFloat(number, 64)
			if err != nil || !(percent >= 0 && percent <= 100) || !isPercentage && percent != 0 {
				return i, fmt.Errorf("loss takes a percentage from 0%% to 100%%, not %q", value)
			}
			i.Loss = percent / 100
		default:
			return i, errors.New("it takes latency, jitter and loss, as in latency=50ms,jitter=20ms,loss=5%")
		}
	}
	return i, nil
}

func (i Impairment) apply(socket *net.UDPConn) net.PacketConn {
	if i == (Impairment{}) {
		return socket
	}
	return &impairedSocket{socket, socket, i}
}

// An impairedSocket hides the methods with which QUIC would get around its WriteTo.
type impairedSocket struct {
	net.PacketConn
	buffered
	Impairment
}

type buffered interface {
	SetReadBuffer(int) error
	SetWriteBuffer(int) error
}

func (s *impairedSocket) WriteTo(p []byte, to net.Addr) (int, error) {
	if rand.Float64() >= s.Loss {
		held := bytes.Clone(p)
		time.AfterFunc(s.Latency-s.Jitter+rand.N(2*s.Jitter+1), func() {
			_, _ = s.PacketConn.WriteTo(held, to) // A failure is one more loss.
		})
	}
	return len(p), nil
}

// drain waits for the packets that are being held.
func (i Impairment) drain() { time.Sleep(i.Latency + i.Jitter) }
