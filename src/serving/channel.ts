// One way to make a call, over either library. Each is known only by its shape, so neither is a dependency.
import type { Message } from "@bufbuild/protobuf";
import { refuse } from "../wire/errors.js";
import type { GrpcMethod } from "./definitions.js";

/** A `Client` of `@grpc/grpc-js`, or any subclass of it. */
export interface GrpcClient {
  makeUnaryRequest(...args: never[]): { cancel(): void };
}

/** A `Transport` of Connect, such as `createGrpcTransport` gives. */
export interface ConnectTransport {
  unary(...args: never[]): Promise<{ message: unknown }>;
}

/** What ends a call early. All the calls that one prediction needs share them. */
export interface CallLimits {
  readonly signal: AbortSignal | undefined;
  /** In milliseconds since 1970. */
  readonly deadline: number | undefined;
}

export type Call = <Request extends Message, Response extends Message>(
  method: GrpcMethod<Request, Response>,
  request: Request,
  limits: CallLimits,
) => Promise<Response>;

// gRPC's codes for inputs that a signature does not take, a version that is not loaded, and a missing signature.
export const INVALID_ARGUMENT = 3;
export const NOT_FOUND = 5;
export const FAILED_PRECONDITION = 9;

/** Both libraries give it as `code`. */
export function grpcCodeOf(error: unknown): unknown {
  return (error as { code?: unknown } | undefined)?.code;
}

/** The milliseconds that remain. It is never 0, which Connect would take as no limit. */
export function timeLeft(deadline: number): number {
  return Math.max(1, Math.ceil(deadline - Date.now()));
}

function overGrpc(client: { makeUnaryRequest(...args: unknown[]): { cancel(): void } }): Call {
  return (method, request, { signal, deadline }) =>
    new Promise((resolve, reject) => {
      const settle = (error: Error | null, response: never): void => {
        signal?.removeEventListener("abort", cancel);
        if (error) reject(error);
        else resolve(response);
      };
      const cancel = (): void => call.cancel();
      const { path, requestSerialize, responseDeserialize } = method;
      const options = deadline === undefined ? {} : { deadline };
      const call = client.makeUnaryRequest(path, requestSerialize, responseDeserialize, request, options, settle);
      signal?.addEventListener("abort", cancel);
    });
}

function overConnect(transport: { unary(...args: unknown[]): Promise<{ message: unknown }> }): Call {
  return async (method, request, { signal, deadline }) => {
    const { descriptorOf } = await import("./descriptors.js");
    const timeoutMs = deadline === undefined ? undefined : timeLeft(deadline);
    const { message } = await transport.unary(descriptorOf(method.path), signal, timeoutMs, undefined, request);
    return message as never;
  };
}

function callOf(channel: GrpcClient | ConnectTransport): Call {
  if (typeof (channel as GrpcClient)?.makeUnaryRequest === "function") return overGrpc(channel as GrpcClient);
  if (typeof (channel as ConnectTransport)?.unary === "function") return overConnect(channel as ConnectTransport);
  return refuse("a Client of @grpc/grpc-js or a Transport of Connect", channel);
}

/** A server's error passes through as the library made it. An abort rejects with the signal's reason. */
export function openChannel(channel: GrpcClient | ConnectTransport): Call {
  const call = callOf(channel);
  return async (method, request, limits) => {
    limits.signal?.throwIfAborted();
    try {
      return await call(method, request, limits);
    } catch (error) {
      limits.signal?.throwIfAborted();
      throw error;
    }
  };
}
