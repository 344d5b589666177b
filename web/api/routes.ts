export type Role = "admin" | "staff" | "customer";

export interface User {
  id: string;
  name: string;
  email: string;
  role: Role;
}

/** Each route of the API with what it takes and gives. */
export interface Routes {
  "GET /api/session": {
    input: object;
    output: { user: User | null; needsFirstAdmin: boolean; registrationOpen: boolean };
  };
  "POST /api/session": { input: { body: { email: string; password: string } }; output: unknown };
  "DELETE /api/session": { input: object; output: unknown };
  "POST /api/setup": {
    input: { body: { token: string; name: string; email: string; password: string } };
    output: unknown;
  };
}

export type Route = keyof Routes;
export type Input<R extends Route> = Routes[R]["input"];
export type Output<R extends Route> = Routes[R]["output"];
