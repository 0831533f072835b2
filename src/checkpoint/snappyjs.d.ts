declare module "snappyjs" {
  const snappy: {
    /** Throws if the stream claims to hold more than `maxLength` bytes. */
    uncompress(compressed: Uint8Array, maxLength?: number): Uint8Array;
  };
  export default snappy;
}
