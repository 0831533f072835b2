;; Shortens a long run of bytes to 848 bytes with the same CRC-32C, by XOR alone.
;;
;; x^209 + x^144 + x^54 + x^39 + x^14 + 1 is a multiple of the CRC's polynomial, and so is its 32nd power, in which
;; each exponent counts 4-byte words. A word can therefore be cleared by adding it to the words 65, 155, 170, 195 and
;; 209 places later: that is 260, 620, 680, 780 and 836 bytes. Leading zeros add nothing to a CRC from a zero register.
;;
;; Memory: the result is at 0, the bytes from 1024 stay zero, and the input starts at 2048.
;; `node scripts/build-wasm.mjs` builds this into wasm.ts.
(module
  (memory (export "memory") 2 2)

  ;; $size is a multiple of 16, and at least 848. The input is overwritten.
  (func (export "fold") (param $size i32)
    ;; An offset cannot be negative, so each position is held as the address 836 bytes before it.
    (local $at i32) (local $tail i32) (local $end i32) (local $sum v128)
    (local.set $at (i32.sub (i32.const 2048) (i32.const 836)))
    (local.set $end (i32.add (local.get $at) (local.get $size)))
    (local.set $tail (i32.sub (local.get $end) (i32.const 848)))

    (loop $next
      ;; These 16 bytes, plus all that the earlier ones pass on to them.
      (v128.load offset=836 (local.get $at))
      (v128.xor (v128.load offset=0 (local.get $at)))    ;; 836 back
      (v128.xor (v128.load offset=56 (local.get $at)))   ;; 780 back
      (v128.xor (v128.load offset=156 (local.get $at)))  ;; 680 back
      (v128.xor (v128.load offset=216 (local.get $at)))  ;; 620 back
      (v128.xor (v128.load offset=576 (local.get $at)))  ;; 260 back
      (local.set $sum)

      (if (i32.lt_u (local.get $at) (local.get $tail))
        (then (v128.store offset=836 (local.get $at) (local.get $sum)))
        ;; The last 848 bytes are the result, and pass nothing on.
        (else
          (v128.store (i32.sub (local.get $at) (local.get $tail)) (local.get $sum))
          (v128.store offset=836 (local.get $at) (v128.const i64x2 0 0))))

      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br_if $next (i32.lt_u (local.get $at) (local.get $end))))))
