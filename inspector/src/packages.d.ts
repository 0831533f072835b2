declare module "virtual:packages" {
  export const packages: { typeNames: string[]; load(): Promise<Record<string, unknown>> }[];
}
