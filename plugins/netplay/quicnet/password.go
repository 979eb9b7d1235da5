package quicnet

import (
	"crypto/hmac"
	"crypto/sha256"

	"github.com/quic-go/quic-go"
	"golang.org/x/crypto/argon2"
)

// Each side proves that it has the password with a MAC, whose key is Argon2id of the password. The salt is
// exported from the TLS connection, so a proof is worth nothing on any other, and nobody can relay one or
// prepare guesses in advance. The joiner goes first, so the host gives a stranger nothing to test guesses against.
// Whoever poses as the host does get a proof, and can test guesses at one Argon2id each.
const (
	passes, memoryKiB = 3, 32 << 10
	proofSize         = sha256.Size
)

// proofs returns what each side of a connection must send.
func proofs(conn *quic.Conn, password string) (joiner, host []byte, err error) {
	state := conn.ConnectionState().TLS
	key, err := state.ExportKeyingMaterial("EXPORTER-tnx-password", nil, 32)
	if err != nil {
		return nil, nil, err
	}
	if password != "" {
		key = argon2.IDKey([]byte(password), key, passes, memoryKiB, 1, 32)
	}
	sign := func(side string) []byte {
		mac := hmac.New(sha256.New, key)
		_, _ = mac.Write([]byte(side)) // A hash never fails.
		return mac.Sum(nil)
	}
	return sign("joiner"), sign("host"), nil
}
